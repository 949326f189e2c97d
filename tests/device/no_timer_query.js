// As in Safari and Firefox.
(() => {
  /** @type {(name: string) => any} */
  const getExtension = WebGL2RenderingContext.prototype.getExtension;
  WebGL2RenderingContext.prototype.getExtension = function (/** @type {string} */ name) {
    return name.includes("timer_query") ? null : getExtension.call(this, name);
  };
})();
