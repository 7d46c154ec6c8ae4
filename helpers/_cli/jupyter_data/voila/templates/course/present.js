const contents = document.getElementById("contents");
const cells = document.getElementById("rendered_cells");

contents.querySelector("nav").addEventListener("click", () => { contents.open = false; });
addEventListener("keydown", ({key}) => {
    if (key != "Escape" || !contents.open) return;
    contents.open = false;
    contents.querySelector("summary").focus();
}, true);

// Leaving a page stops its kernel, so a reference opens in a new tab: a look-up page, or a section elsewhere.
for (const link of cells.querySelectorAll("a[href]")) {
    const isOtherPage = link.origin != location.origin || link.pathname != location.pathname;
    const isWholeNotebook = link.origin == location.origin && link.pathname.endsWith(".ipynb") && !link.hash;
    if (isOtherPage && !isWholeNotebook) link.target = "_blank";
}

// The browser scrolls to the URL's fragment while the cells are hidden, and outputs and formulas then move
// the target. Scroll to it after each change of layout, until the reader takes over.
const decodeFragment = fragment => { try { return decodeURIComponent(fragment); } catch { return fragment; } };
const targetId = decodeFragment(location.hash.slice(1));
const target = [...cells.querySelectorAll("[id]")].find(({id}) => decodeFragment(id) == targetId);
if (target) {
    const observer = new ResizeObserver(() => target.scrollIntoView());
    observer.observe(cells.firstElementChild);
    for (const type of ["keydown", "pointerdown", "wheel"]) {
        addEventListener(type, () => observer.disconnect(), {capture: true, once: true});
    }
}
