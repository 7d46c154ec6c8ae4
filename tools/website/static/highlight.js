// Word matching, shared by the search page and by the page that a result opens.
"use strict";

const WORD_PATTERN = /[\p{Letter}\p{Mark}\p{Number}]+/gu;

// Lower case, with no accent and no ligature, so that "regle" matches "Règle".
function normalizeWord(word) {
  return word.normalize("NFKD").replace(/\p{Mark}/gu, "").toLowerCase().replaceAll("œ", "oe");
}

// Wrap in <mark> each word under `root` whose normalized form is in the Set `words`. Formulas are skipped.
function highlightWords(root, words) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const textNodes = [];
  while (walker.nextNode()) textNodes.push(walker.currentNode);
  for (const node of textNodes.filter(({ parentElement }) => !parentElement.closest(".math"))) {
    // From the last word to the first, so that the earlier offsets stay valid.
    for (const match of [...node.data.matchAll(WORD_PATTERN)].reverse()) {
      if (!words.has(normalizeWord(match[0]))) continue;
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      range.surroundContents(document.createElement("mark"));
    }
  }
}
