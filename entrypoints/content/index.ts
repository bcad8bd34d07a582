import { defineContentScript } from 'wxt/utils/define-content-script';
import { startFrame } from '@/components/page/frame/frame';
import '@/components/page/frame/page-notice.css';
import '@/utils/page/scanner/paint.css';

declare global {
  /** Content scripts have globals of their own, which the page cannot see. */
  var spoorInstance: AbortController | undefined;
}

export default defineContentScript({
  matches: ['http://*/*', 'https://*/*'],
  allFrames: true,
  matchAboutBlank: true,
  matchOriginAsFallback: true,
  main() {
    // After an install or an update, a page can be given the script a second time.
    globalThis.spoorInstance?.abort();
    globalThis.spoorOnDemand = undefined;
    globalThis.spoorInstance = new AbortController();
    startFrame(globalThis.spoorInstance);
  },
});
