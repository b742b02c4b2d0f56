// Tells the viewer when a script fails, or a file that the page needs does not load.
// This is no module, and the sentence is in base.html, so that it works when the modules don't.

{
  const RETRY_MS = 2000;
  let timer = 0;

  const showFailure = () => {
    const failure = document.getElementById("failure");
    if (!failure) return addEventListener("DOMContentLoaded", showFailure);
    failure.hidden = false;
    // An open dialog would cover it.
    const dialog = document.querySelector("dialog[open]");
    if (dialog) /** @type {HTMLDialogElement} */ (dialog).close();
  };

  // A browser never asks again for a file that failed, so the page loads afresh once the table answers.
  const reloadSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => fetch("/api/state").then(() => location.reload(), reloadSoon), RETRY_MS);
  };

  /** Browsers and their extensions put scripts of their own into a page. @param {string} address */
  const isOurs = (address) => address.startsWith(`${location.origin}/`) && address.endsWith(".js");

  /** @param {ErrorEvent} event */
  const onError = ({ target, filename }) => {
    const isStyleSheet = target instanceof HTMLLinkElement && target.rel === "stylesheet";
    if (isStyleSheet || (target instanceof HTMLScriptElement && isOurs(target.src))) {
      showFailure();
      reloadSoon();
    } else if (target === window && isOurs(filename)) showFailure();
  };

  /** @param {PromiseRejectionEvent} event */
  const onRejection = ({ reason }) => {
    showFailure();
    // Each browser has its own sentence for a module that did not load, and all have this word.
    if (reason instanceof TypeError && reason.message.includes("module")) reloadSoon();
  };

  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", onRejection);
}
