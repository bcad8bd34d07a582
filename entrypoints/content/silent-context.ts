/**
 * Stands in for WXT's class of this name (see wxt.config.ts). The real one announces the extension's id in a DOM
 * event, which tells a page that Spoor is there, and which a page can forge to switch the script off.
 */
export class ContentScriptContext {}
