import { CAMPAIGN } from './campaign';

const defanged = (value: string) =>
  `<code>${value.replace('https', 'hxxps').replace(/\.(?=[^./]*(?:$|\/u))/, '[.]')}</code>`;

const {
  title,
  lure,
  portal,
  control,
  unlisted,
  sharedHost,
  payload,
  sender,
  lureAddress,
  controlAddress,
  sha256,
  md5,
} = CAMPAIGN;

const row = (value: string, role: string) => `<tr><td>${defanged(value)}</td><td>${role}</td></tr>`;

export const DEMO_REPORT = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>
  :root { color-scheme: light dark; }
  body { max-width: 680px; margin: 0 auto; padding: 28px 24px 64px; font: 16px / 1.6 Georgia, "Liberation Serif", serif; }
  h1, h2, aside, table { font-family: system-ui, Inter, sans-serif; }
  h1 { font-size: 27px; line-height: 1.2; }
  h2 { margin: 24px 0 4px; font-size: 18px; }
  aside { padding: 8px 14px; border-radius: 8px; background: #8882; font-size: 13px; }
  code { font-size: 13px; overflow-wrap: anywhere; }
  table { width: 100%; border-collapse: collapse; font-size: 14px; }
  td, th { padding: 5px 12px 5px 0; border-bottom: 1px solid #8884; text-align: left; }
</style>
<aside><b>Sample data.</b> Everything here is invented. Hover over a highlight, right-click any domain and choose
"Enrich with Spoor", or open Spoor from the toolbar.</aside>
<h1>${title}</h1>
<p>The messages come from ${defanged(sender)} and say that a parcel is being held. They lead to
<span id="lure">${defanged(lure)}</span>, hosted at ${defanged(lureAddress)}, and from there to a sign-in form on ${defanged(portal)}.</p>
<p>Some readers are also offered a shipping label, ${defanged(payload)}. The archive holds ReedLoader, which checks for a
gateway at ${defanged('10.0.0.1')}, runs <code>setup.py</code>, and at 09:41:27 UTC each day calls ${defanged(control)}.</p>
<h2>Loose ends</h2>
<p>One victim also visited <span id="unlisted">${defanged(unlisted)}</span>, which we could not tie to the campaign. Older kits sat
among thousands of tenants of ${defanged(sharedHost)}. One message showed the link
<a href="https://gateway.example/open?url=${encodeURIComponent(`https://${lure}/pay`)}" onclick="return false">www.courier.example/help</a>.</p>
<h2>Indicators</h2>
<table>
<tr><th>Value</th><th>Role</th></tr>
${row(lure, 'Lure')}
${row(control, 'Command and control')}
${row(`${controlAddress}:8443`, 'Command and control')}
${row(sha256, 'ReedLoader')}
${row(md5, 'Archive')}
</table>
</html>
`;
