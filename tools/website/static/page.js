// What a page needs beyond its theme: folds, printing, formulas and outputs that fit, and search targets.
"use strict";

const LONG_FORMULA_EMS = 12;

function setUpUnfoldButton() {
  document.querySelector(".toolbar .unfold")?.addEventListener("click", ({ target: button }) => {
    const open = button.classList.toggle("pressed");
    for (const fold of document.querySelectorAll("details:is(.answer, .explanation)")) fold.open = open;
    button.textContent = open ? "Fold all answers" : "Unfold all answers";
  });
}

// A worked page prints as the solutions, and a worksheet as the handout. print.css hides the rest.
function setUpPrinting() {
  const images = [...document.querySelectorAll("article img")];
  document.querySelector(".toolbar .print")?.addEventListener("click", async () => {
    for (const image of images) image.loading = "eager";
    await Promise.allSettled(images.map((image) => image.decode()));
    print();
  });
  addEventListener("beforeprint", () => {
    const isHandout = document.body.dataset.page.includes("/worksheets/");
    const selector = isHandout ? ".optional" : ".optional, .answer, .explanation, .quiz-option";
    const closedFolds = document.querySelectorAll(`details:is(${selector}):not([open])`);
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    for (const fold of closedFolds) fold.open = true;
    dataset.theme = "light"; // the dark theme's text would be invisible on white paper
    const restore = () => {
      for (const fold of closedFolds) fold.open = false;
      dataset.theme = theme;
    };
    addEventListener("afterprint", restore, { once: true });
  });
}

// The theme leaves a drawer open when one of its links stays on the same page.
function closeDrawersOnNavigation() {
  for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
    drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
  }
}

// Put each line of a text output in its own element, so that page.css can indent its continuation.
// --columns is the width of its tables, from which page.css shrinks the output before it wraps them.
function splitTextOutputs() {
  for (const output of document.querySelectorAll(".cell_output :is(.stream, .text_plain) pre")) {
    const lines = output.textContent.trimEnd().split("\n");
    const alignedLines = lines.filter((line) => line.includes("  "));
    output.style.setProperty("--columns", Math.max(1, ...alignedLines.map((line) => line.length)));
    const createLine = (line) => Object.assign(document.createElement("samp"), { textContent: `${line}\n` });
    output.replaceChildren(...lines.map(createLine));
  }
}

// MathJax 3 breaks no line. Record each formula's width in ems, from which the style sheets scale it.
function measureFormulas() {
  const widths = [...document.querySelectorAll(".math:not([style*='--ems']) mjx-math")].map((formula) => {
    const container = formula.closest(".math");
    return [container, formula.offsetWidth / parseFloat(getComputedStyle(container).fontSize)];
  });
  for (const [container, ems] of widths) {
    container.style.setProperty("--ems", ems + 0.5);
    container.classList.toggle("long", ems > LONG_FORMULA_EMS);
  }
}

// Otherwise a browser may start a line with the comma that follows a formula.
function attachPunctuation() {
  for (const formula of document.querySelectorAll("span.math")) {
    const [punctuation] = formula.nextSibling?.nodeValue?.match(/^[^\s]+/) ?? [""];
    if (punctuation) formula.nextSibling.deleteData(0, punctuation.length);
    formula.append(punctuation);
  }
}

// Open the folds around the passage that a search result links to, and highlight its words.
function revealSearchTarget() {
  const words = new URLSearchParams(location.search).get("words");
  const passage = words && document.getElementById(location.hash.slice(1));
  if (!passage) return;
  for (let fold = passage.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  highlightWords(passage, new Set(words.split(" ")));
}

// Typesetting moves the fragment's target. Scroll to it again, unless the reader has taken over.
async function finishLayout() {
  let hasInteracted = performance.getEntriesByType("navigation")[0]?.type != "navigate";
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (hasInteracted = true), { once: true, passive: true });
  }
  await new Promise((resolve) => addEventListener("load", resolve));
  await window.MathJax?.startup?.promise;
  attachPunctuation();
  measureFormulas();
  if (!hasInteracted) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  document.documentElement.dataset.ready = "";
}

setUpUnfoldButton();
setUpPrinting();
closeDrawersOnNavigation();
splitTextOutputs();
revealSearchTarget();
finishLayout();
