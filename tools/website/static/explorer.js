// Show an explorer's prerendered frames as its controls move. frames.py describes keyframes and overlays.
"use strict";

const MAX_CACHED_IMAGES = 60;

function setUpExplorer(form) {
  const { controls, keyframeInterval } = JSON.parse(form.querySelector("script").textContent);
  const caption = form.querySelector("[role=status]");
  const errorMessage = form.querySelector("[role=alert]");
  const panels = form.querySelector(".panels");
  const imageCache = new Map();
  let captionsPromise;

  const getInput = (control) => form.querySelector(`[name="${CSS.escape(control.name)}"]`);
  const getStepIndex = (control) => Number(new FormData(form).get(control.name) ?? getInput(control).value);
  const getFrameIndex = () => controls.reduce((sum, control) => sum + getStepIndex(control) * control.stride, 0);

  // Resolve to one decoded copy of the image for each panel.
  function loadImage(name) {
    let promise = imageCache.get(name);
    if (!promise) {
      const properties = { alt: "", className: "dark-light", src: `${form.dataset.frames}/${name}.webp` };
      const images = Array.from(panels.children, () => Object.assign(new Image(), properties));
      promise = Promise.all(images.map((image) => image.decode())).then(() => images);
      promise.catch(() => imageCache.delete(name)); // so that the next move retries
    }
    imageCache.delete(name); // a Map iterates in insertion order, so the least recently used comes first
    imageCache.set(name, promise);
    if (imageCache.size > MAX_CACHED_IMAGES) imageCache.delete(imageCache.keys().next().value);
    return promise;
  }

  function loadCaptions() {
    captionsPromise ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: `${form.dataset.frames}/captions.js` });
      script.onload = () => resolve(script.captions);
      script.onerror = () => {
        captionsPromise = undefined;
        reject();
      };
      document.head.append(script);
    });
    return captionsPromise;
  }

  // Resolve to [keyframes, overlays, captions], or to null if a file cannot be loaded.
  function loadFrame(index) {
    const keyframeName = `key${Math.floor(index / keyframeInterval)}`;
    return Promise.all([loadImage(keyframeName), loadImage(String(index)), loadCaptions()]).catch(() => null);
  }

  function preloadAdjacentFrames() {
    for (const control of controls) {
      for (const offset of [-1, 1]) {
        if (getStepIndex(control) + offset in control.labels) loadFrame(getFrameIndex() + offset * control.stride);
      }
    }
  }

  function updateReadouts() {
    for (const control of controls.filter(({ kind }) => kind != "Switch")) {
      const label = control.labels[getStepIndex(control)];
      getInput(control).closest("label, button").querySelector(".readout").textContent = label;
      if (control.kind == "Slider") getInput(control).setAttribute("aria-valuetext", label);
    }
  }

  // One frame is awaited at a time, so a drag on a slow connection skips the frames that it has passed.
  async function updateFrame() {
    updateReadouts();
    if (panels.ariaBusy == "true") return;
    panels.ariaBusy = "true";
    let index;
    while (index !== getFrameIndex()) {
      index = getFrameIndex();
      const frame = await loadFrame(index);
      errorMessage.hidden = Boolean(frame);
      if (frame) {
        const [keyframes, overlays, captions] = frame;
        [...panels.children].forEach((panel, k) => panel.replaceChildren(keyframes[k], overlays[k]));
        caption.textContent = captions[index];
      }
    }
    panels.ariaBusy = "false";
    preloadAdjacentFrames();
  }

  const seedControls = controls.filter(({ kind }) => kind == "Redraw");
  for (const control of seedControls) {
    getInput(control).addEventListener("click", () => {
      getInput(control).value = (getStepIndex(control) + 1) % control.labels.length;
      updateFrame();
    });
  }
  form.addEventListener("input", updateFrame);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    for (const control of seedControls) getInput(control).value = 0;
    setTimeout(updateFrame); // the event fires before the browser resets the inputs
  });
  new IntersectionObserver(([entry]) => entry.isIntersecting && preloadAdjacentFrames()).observe(form);
  updateReadouts();
}

document.querySelectorAll("form.explorer").forEach(setUpExplorer);
