// JupyterLab removes <style> from the outputs of a notebook that is not yet trusted, so this extension
// adds figure.css to the page. It is a Module Federation container, whose only module is the style sheet.
{
    const href = new URL("figure.css", document.currentScript.src);
    const addStyleSheet = () => document.head.appendChild(
        Object.assign(document.createElement("link"), {rel: "stylesheet", href})
    );
    (window._JUPYTERLAB ??= {})["risk-notebooks"] = {init() {}, get: async () => addStyleSheet};
}
