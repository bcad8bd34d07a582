import { browser } from 'wxt/browser';
import { sessionItem } from '../storage/session';

export type OptionsSection = 'start' | 'providers' | 'you' | 'service';

/** The browser opens the options with no address of our choosing, so the page learns its place from here. */
export const wantedSection = sessionItem<OptionsSection>('options-section');

export async function openOptions(section: OptionsSection) {
  await wantedSection.set(section);
  await browser.runtime.openOptionsPage();
}
