// Search the passages of SEARCH_INDEX, which search_index.py writes. Sphinx provides Stemmer and stopwords.
"use strict";

const RESULTS_PER_PAGE = 20;
const EXCERPT_TOKEN_COUNT = 45;
const TOKENS_BEFORE_MATCH = 15;
const MIN_PREFIX_LENGTH = 3;
const KIND_SCORES = { heading: 6, text: 2, code: 0 };
const FORMULA_PATTERN = /(\\\(.*?\\\)|\\\[.*?\\\])/;
const TOKEN_PATTERN = /(?:\\\(.*?\\\)|\\\[.*?\\\]|\S)+/g; // a formula is never cut

const stemmer = new Stemmer();

function listWords(text) {
  return (text.replace(new RegExp(FORMULA_PATTERN, "g"), " ").match(WORD_PATTERN) ?? []).map(normalizeWord);
}

function parseQuery(query) {
  const words = [...new Set(listWords(query))];
  const significantWords = words.filter((word) => !stopwords.has(word));
  return significantWords.length ? significantWords : words;
}

// Return the words of `vocabulary` that start with `term`, or that have its stem.
function expandTerm(term, vocabulary) {
  const stem = stemmer.stemWord(term);
  const hasPrefix = (word) => term.length >= MIN_PREFIX_LENGTH && word.startsWith(term);
  const hasStem = (word) => word[0] == term[0] && stemmer.stemWord(word) == stem;
  return new Set([...vocabulary].filter((word) => hasPrefix(word) || hasStem(word)));
}

function listPassages(page) {
  let heading;
  return page.passages.map(([id, kind, text], index) => {
    if (kind == "heading") heading = text;
    // The excerpt of a heading is the paragraph that follows it.
    const [, nextKind, nextText] = page.passages[index + 1] ?? [];
    const excerptSource = kind != "heading" ? text : nextKind == "text" ? nextText : "";
    return { page, id, kind, heading, excerptSource, words: listWords(text) };
  });
}

// Return the passages that contain every term, best first. Equal scores keep the course's order.
function findPassages(query) {
  const passages = SEARCH_INDEX.flatMap(listPassages);
  const terms = parseQuery(query);
  const vocabulary = new Set(passages.flatMap(({ words }) => words));
  const expansions = terms.map((term) => expandTerm(term, vocabulary));
  const matchingWords = new Set(expansions.flatMap((expansion) => [...expansion]));
  const phrase = ` ${listWords(query).join(" ")} `;
  return passages
    .filter(({ words }) => terms.length && expansions.every((expansion) => words.some((word) => expansion.has(word))))
    .map((passage) => {
      const matches = new Set(passage.words.filter((word) => matchingWords.has(word)));
      const hasPhrase = ` ${passage.words.join(" ")} `.includes(phrase);
      return { ...passage, matches, score: KIND_SCORES[passage.kind] + (hasPhrase ? 3 : 0) };
    })
    .sort((first, second) => second.score - first.score);
}

function createExcerpt(text, matches) {
  const tokens = text.match(TOKEN_PATTERN);
  const matchIndex = tokens.findIndex((token) => listWords(token).some((word) => matches.has(word)));
  const start = Math.max(0, Math.min(matchIndex - TOKENS_BEFORE_MATCH, tokens.length - EXCERPT_TOKEN_COUNT));
  const end = start + EXCERPT_TOKEN_COUNT;
  return `${start > 0 ? "… " : ""}${tokens.slice(start, end).join(" ")}${end < tokens.length ? " …" : ""}`;
}

// Return an element that shows `text`, with each formula in a span that MathJax typesets.
function createTextElement(tagName, text) {
  const element = document.createElement(tagName);
  text.split(FORMULA_PATTERN).forEach((part, index) => {
    const formula = { className: "math", textContent: `\\(${part.slice(2, -2)}\\)` };
    element.append(index % 2 ? Object.assign(document.createElement("span"), formula) : part);
  });
  return element;
}

function createResult({ page, id, kind, heading, excerptSource, matches }) {
  const link = createTextElement("a", heading == page.title ? page.title : `${page.title} › ${heading}`);
  link.href = `${page.url}?${new URLSearchParams({ words: [...matches].join(" ") })}#${id}`;
  const item = document.createElement("li");
  item.append(link);
  if (excerptSource) item.append(createTextElement(kind == "code" ? "code" : "p", createExcerpt(excerptSource, matches)));
  highlightWords(item, matches);
  return item;
}

function showResults(query) {
  const results = findPassages(query);
  const list = document.getElementById("search-results");
  const moreButton = document.getElementById("search-more");
  const count = results.length == 1 ? "1 passage contains" : `${results.length} passages contain`;
  document.getElementById("search-status").textContent = results.length
    ? `${count} “${query}”.`
    : `No passage contains “${query}”. Try fewer words.`;

  function appendPage() {
    const items = results.splice(0, RESULTS_PER_PAGE).map(createResult);
    list.append(...items);
    moreButton.hidden = !results.length;
    return items;
  }
  appendPage(); // MathJax typesets these when it starts
  moreButton.addEventListener("click", () => MathJax.typesetPromise(appendPage()).then(measureFormulas));
}

{
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  for (const input of document.querySelectorAll("input[name=q]")) input.value = query;
  if (query) showResults(query);
  else document.querySelector("article input[name=q]").focus();
}
