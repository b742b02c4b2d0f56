// Runs first on each page under WebDriver, which has no word for a page's errors, and tells them to the test.

{
  // The page waits for the answer, so no problem is lost when it leaves or the test ends.
  const report = (problem) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/static/probe.js", false);
    request.send(`${problem} (${location.pathname})`);
  };

  const onError = ({ target, message, filename }) => {
    if (target === window) report(`${message} in ${filename}`);
    else if (target.matches("script, link")) report(`${target.src ?? target.href} did not load`);
  };

  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => report(`${blockedURI} was blocked`));
}
