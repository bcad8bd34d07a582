import { beforeEach, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { countFrame, countOnLoad, expectReport, forgetTab } from '../../utils/page/badge';
import { tabState } from '../../utils/page/tab-state';

const TAB = 1;
const url = 'https://report.example/';

/** By frame, its known values. A frame that is not here gives no answer. */
let frames;
let badge;

beforeEach(async () => {
  await forgetTab(TAB);
  frames = { 0: [] };
  badge = { title: 'Spoor', text: '' };
  const summary = (known) => known && { known, suspected: [], gaps: [], hasMarks: known.length > 0, isReading: false };
  fakeBrowser.tabs.get = async () => ({ url, status: 'complete' });
  fakeBrowser.tabs.sendMessage = vi.fn(async (_tabId, _message, { frameId }) => summary(frames[frameId]));
  Object.assign(fakeBrowser.action, {
    getTitle: async () => badge.title,
    setTitle: async ({ title }) => Object.assign(badge, { title }),
    setBadgeText: vi.fn(async ({ text }) => Object.assign(badge, { text })),
    setBadgeBackgroundColor: async () => {},
    setBadgeTextColor: async () => {},
  });
});

test('the badge is set only when it is not what it should be, as after the browser has cleared it', async () => {
  await countFrame(TAB, 0, true);
  frames[0] = ['bad.example'];
  await countFrame(TAB, 0, false);
  await countFrame(TAB, 0, false);
  expect(fakeBrowser.action.setBadgeText).toHaveBeenCalledOnce();
  badge = { title: 'Spoor', text: '' };
  await countFrame(TAB, 0, false);
  expect(badge.text).toBe('1');
});

test('an empty frame causes a count only if it had something before', async () => {
  frames[7] = [];
  await countFrame(TAB, 7, true);
  expect(fakeBrowser.tabs.sendMessage).not.toHaveBeenCalled();
  frames[7] = ['bad.example'];
  await countFrame(TAB, 7, false);
  expect(badge.text).toBe('1');
  frames[7] = [];
  await countFrame(TAB, 7, true);
  expect(badge.text).toBe('');
});

test('the end of a load causes a count only for a page that will not report', async () => {
  await countOnLoad(TAB, { status: 'loading', url });
  expectReport(TAB);
  await countOnLoad(TAB, { title: 'A report' });
  await countOnLoad(TAB, { status: 'complete' });
  expect(fakeBrowser.tabs.sendMessage).toHaveBeenCalledOnce();

  // The page is read again, and is then reloaded to an error page.
  expectReport(TAB);
  await countOnLoad(TAB, { status: 'loading' });
  frames = {};
  await countOnLoad(TAB, { status: 'complete' });
  expect((await tabState(TAB).get()).gaps).toEqual(['closed']);
});
