// The browser's half of test_accessibility.py. It needs axe-core.
window.auditor = (() => {
  const CONTRAST = "color-contrast";
  const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const judged = new Set();

  const run = (context, options) =>
    axe.run(context, { preload: false, selectors: false, elementRef: true, ...options });

  const serious = ({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ html, failureSummary }) => `${id} ${html.slice(0, 160)} ${failureSummary}`));

  function hasText(element) {
    const own = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    return element.matches("input, select") || [...element.childNodes].some(own);
  }

  // What an element's contrast depends on.
  function paint(element) {
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const layers = new Set();
    for (let each = element; each; each = each.parentElement) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(each);
      layers.add(backgroundColor + backgroundImage + opacity);
    }
    return [color, fontSize, fontWeight, ...layers].join();
  }

  return {
    // A page is put into this tab, and not opened, so that axe-core is compiled once.
    async show(html) {
      const page = new DOMParser().parseFromString(html, "text/html");
      for (const fold of all("details", page)) fold.open = true;
      const styled = all("link[rel=stylesheet]", page).map(
        (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
      document.documentElement.replaceWith(page.documentElement);
      await Promise.all(styled);
    },

    sheets: () => [...new Set(all("[data-opens]").map(({ dataset }) => dataset.opens))],

    raise(sheet) {
      for (const opener of all("[data-opens]")) opener.checked = opener.dataset.opens === sheet;
    },

    async structure() {
      const rules = { [CONTRAST]: { enabled: false } };
      return serious(await run(document, { runOnly: STANDARDS, rules, resultTypes: ["violations"] }));
    },

    // This rule is the slow one, so text is passed over once its like has had a verdict.
    async contrast() {
      const texts = all("body *").filter((each) => hasText(each) && each.checkVisibility());
      const fresh = [...Map.groupBy(texts, paint)].flatMap(([like, some]) => judged.has(like) ? [] : some.slice(0, 3));
      if (!fresh.length) return [];
      const results = await run(fresh, { runOnly: [CONTRAST, "link-in-text-block"] });
      for (const { id, nodes } of [...results.passes, ...results.violations]) {
        if (id === CONTRAST) nodes.forEach(({ element }) => judged.add(paint(element)));
      }
      return serious(results);
    },
  };
})();
