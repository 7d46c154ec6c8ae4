// What ipywidgets cannot do: label controls for screen readers, route keys, copy the image for a stacked
// layout, and detect that the kernel does not respond. `this` is the view's <style> element.
const RESPONSE_TIMEOUT_MS = 1500;
const container = this.closest(".explorer");
if (!container) return;  // the view was removed before it loaded
const selectAll = selector => [...container.querySelectorAll(selector)];

// The widget's own <img> shows the first strip in a narrow container, and these copies show the others.
// They are lazy, so they load nothing while they are hidden.
const panelCount = Number(this.dataset.panelCount);
container.style.setProperty("--panel-count", panelCount);
container.style.setProperty("--aspect-ratio", this.dataset.aspectRatio);
for (let index = selectAll(".explorer-strip").length + 1; index < panelCount; index++) {
    const strip = Object.assign(new Image(), {className: "explorer-strip", alt: "", loading: "lazy"});
    strip.style.setProperty("--strip-position", `${100 * index / (panelCount - 1)}%`);
    container.querySelector(".explorer-picture").append(strip);
}

const updateImages = () => {
    const image = container.querySelector(".widget-image");
    if (!image) return;
    image.alt = this.dataset.description;
    for (const strip of selectAll(".explorer-strip")) if (strip.src != image.src) strip.src = image.src;
};

const updateAriaAttributes = () => {
    for (const slider of selectAll(".widget-slider")) {
        const handle = slider.querySelector(".noUi-handle");
        const readout = slider.querySelector(".widget-readout");
        handle.ariaLabel = slider.querySelector("label").textContent;
        handle.ariaValueText = readout.textContent;
        readout.inert = true;  // typing goes to the input that overlays it
    }
};

const updateWaitingState = () => {
    const readouts = selectAll(".widget-readout, .widget-radio-box label:has(:checked)");
    const requested = readouts.map(readout => readout.textContent.trim()).join("|");
    const rendered = container.querySelector(".explorer-caption")?.dataset.readouts;
    clearTimeout(container.timer);
    if (requested == rendered) container.classList.toggle("explorer-waiting", false);
    else container.timer = setTimeout(() => container.classList.add("explorer-waiting"), RESPONSE_TIMEOUT_MS);
};

window.routeExplorerKeys ??= event => {
    const {target, key} = event;
    if (!target.closest?.(".explorer")) return;
    // Notebook 7 would take the arrow keys for its shortcuts. Other keys, such as Space in slides, reach it.
    target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
    // A text input would consume the next Space, so Enter moves the focus to its slider. That also submits it.
    if (key == "Enter") target.closest(".widget-text")?.parentElement.querySelector(".noUi-handle").focus();
    // In slides, these keys go to the cell, or the slider or its text input would consume them.
    const isSlideKey = key.startsWith("Page") || (key == " " && target.matches("input[type=text]"));
    if (isSlideKey && target.closest(".jp-Deck")) {
        event.preventDefault();
        event.stopPropagation();
        const cell = target.closest(".jp-Cell");
        cell.focus();
        cell.dispatchEvent(new KeyboardEvent("keydown", event));
    }
};
window.addEventListener("keydown", window.routeExplorerKeys, true);

const update = () => { updateImages(); updateAriaAttributes(); updateWaitingState(); };
new MutationObserver(update).observe(container, {subtree: true, childList: true, attributeFilter: ["src"]});
container.onchange = update;
update();
