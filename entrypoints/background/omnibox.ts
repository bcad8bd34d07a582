import { browser } from 'wxt/browser';
import { relativeTime } from '@/utils/base/relative-time';
import { joinParts } from '@/utils/base/wording';
import { omniboxText } from '@/utils/browser/platform';
import { defang } from '@/utils/indicators/defang';
import { loadHistoryRows, searchRows } from '@/utils/lookups/history-rows';
import { showAddressBarLookup } from '@/utils/panel/address-bar';
import { originOf } from '@/utils/settings/schema';
import { loadSettings } from '@/utils/settings/store';

const MOST_SUGGESTIONS = 6;

export function listenForOmnibox() {
  void browser.omnibox.setDefaultSuggestion({ description: 'Look up a domain, an address, a URL or a hash in Spoor' });

  browser.omnibox.onInputChanged.addListener(async (text, suggest) => {
    const rows = searchRows(await loadHistoryRows(originOf(await loadSettings())), text).slice(0, MOST_SUGGESTIONS);
    suggest(
      rows.map(({ indicator, at, note }) => ({
        // Defanged, so that it cannot be opened should the keyword be deleted in front of it.
        content: defang(indicator),
        description: omniboxText(joinParts(defang(indicator), relativeTime(at), note.slice(0, 80))),
      })),
    );
  });

  browser.omnibox.onInputEntered.addListener(showAddressBarLookup);
}
