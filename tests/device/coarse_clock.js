// As in Safari, and in Firefox with its default settings.
(() => {
  const now = performance.now.bind(performance);
  performance.now = () => Math.floor(now());
})();
