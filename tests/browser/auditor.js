// The browser's half of test_accessibility.py. It needs axe-core.
window.auditor = (() => {
  const SERIOUS = ["serious", "critical"];
  const COLOUR = ["color-contrast", "link-in-text-block"];
  const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const UNSETTLED = ["experimental", "deprecated"];
  // The public list of rules does not say which of them can find a serious fault.
  const STRUCTURE = axe._audit.rules
    .filter(({ id, impact }) => SERIOUS.includes(impact) && !COLOUR.includes(id))
    .filter(({ tags }) => tags.some((tag) => STANDARDS.includes(tag)) && !tags.some((tag) => UNSETTLED.includes(tag)))
    .map(({ id }) => id);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const judged = new Set();

  const run = (context, options) =>
    axe.run(context, { preload: false, selectors: false, elementRef: true, ...options });

  const serious = ({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes
      .filter(({ impact }) => SERIOUS.includes(impact))
      .map(({ html, failureSummary }) => `${id} ${html.slice(0, 160)} ${failureSummary}`));

  function hasText(element) {
    const own = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    return element.matches("input, select") || [...element.childNodes].some(own);
  }

  // What each element's contrast depends on: its text's look, and the layers behind it.
  function paints() {
    const behind = new Map([[null, ""]]);
    return Map.groupBy(all("*"), (element) => {
      const style = getComputedStyle(element);
      const layer = style.backgroundColor + style.backgroundImage + style.opacity;
      const under = behind.get(element.parentElement);
      behind.set(element, under.includes(layer) ? under : under + layer);
      const shown = hasText(element) && element.checkVisibility();
      return shown && [style.color, style.fontSize, style.fontWeight, behind.get(element)].join();
    });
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
      document.body.getBoundingClientRect();  // Fonts load once they are laid out.
      await document.fonts.ready;
      // Wherever the page is scrolled to, this bar would be taken for hiding what is under it.
      for (const bar of all(".dock")) bar.style.position = "static";
    },

    sheets: () => [...new Set(all("[data-opens]").map(({ dataset }) => dataset.opens))],

    raise(sheet) {
      for (const opener of all("[data-opens]")) opener.checked = opener.dataset.opens === sheet;
    },

    overflow() {
      if (document.documentElement.scrollWidth <= innerWidth) return [];
      const widest = all("body *").findLast((each) => each.getBoundingClientRect().right > innerWidth);
      return [`sideways ${widest?.outerHTML.slice(0, 160)}`];
    },

    async structure() {
      return serious(await run(document, { runOnly: STRUCTURE, resultTypes: ["violations"] }));
    },

    // This rule is the slow one, so text is passed over once its like has had a verdict.
    async contrast() {
      const fresh = [...paints()].filter(([paint]) => paint && !judged.has(paint));
      const samples = new Map(fresh.flatMap(([paint, like]) => like.slice(0, 2).map((each) => [each, paint])));
      if (!samples.size) return [];
      const results = await run([...samples.keys()], { runOnly: COLOUR });
      for (const { id, nodes } of [...results.passes, ...results.violations]) {
        if (id === COLOUR[0]) nodes.forEach(({ element }) => judged.add(samples.get(element)));
      }
      return serious(results);
    },
  };
})();
