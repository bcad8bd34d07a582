import { browser } from 'wxt/browser';

const ALL_SITES = { origins: ['http://*/*', 'https://*/*'] };

/** Both browsers let the user withhold or revoke the host permissions in the manifest. */
export const hasSiteAccess = () => browser.permissions.contains(ALL_SITES);

/** Must be called from a click. */
export const requestSiteAccess = () => browser.permissions.request(ALL_SITES);
