// The forms of the options, for the tests of those forms. Other tests store what they need through `spoor`.
import { expect } from '@playwright/test';
import { connect as saveAndSync } from '../../../sandbox/browser';
import { SANDBOX_KEY } from '../../../sandbox/server';

export async function connect(options, stage) {
  await saveAndSync(options, stage.url, SANDBOX_KEY);
  await expect(options.getByRole('progressbar')).toBeHidden();
}

export async function setText(options, label, text) {
  await options.getByLabel(label).fill(text);
  await options.getByLabel(label).blur();
  await expect(options.getByText('Stored', { exact: true }).first()).toBeVisible();
}

export const chooseFile = (options, label, name, content) =>
  options.getByLabel(label).setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

export async function importList(options, name, content, { isPrivateList } = {}) {
  await chooseFile(options, 'Import a list', name, content);
  if (isPrivateList) await options.getByLabel(/^Private: /).check();
  await options.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(options.getByRole('region', { name: 'Preview' })).toBeHidden();
}

export async function addSite(options, site, level) {
  await options.getByLabel('Site', { exact: true }).fill(site);
  await options.getByLabel('On that site').selectOption({ label: level });
  await options.getByRole('button', { name: 'Add the site' }).click();
  await expect(options.getByLabel('Site', { exact: true })).toBeEmpty();
}

export const sitesIn = (options) => options.getByRole('list', { name: 'Exceptions' }).getByRole('listitem');

export async function unfold(view, name) {
  const fold = view.getByRole('region', { name, exact: true }).locator('> details');
  if ((await fold.getAttribute('open')) === null) await fold.locator('> summary').click();
}
