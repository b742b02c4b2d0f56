// A browser never asks again for a script or a style sheet that failed, so the page loads afresh
// once the table answers. This is no module, so that it runs when the modules don't.

{
  const RETRY_MS = 2_000;
  let timer = 0;

  const reloadSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => fetch("/api/state").then(() => location.reload(), reloadSoon), RETRY_MS);
  };

  /** @param {Event} event */
  const onError = ({ target }) => {
    if (target instanceof HTMLScriptElement || target instanceof HTMLLinkElement) reloadSoon();
  };

  addEventListener("error", onError, true);
}
