import { browser } from 'wxt/browser';
import { joinParts, relativeTime } from '@/utils/base/wording';
import { loadHistoryRows, searchRows } from '@/utils/evidence/lookups/history-rows';
import { defang } from '@/utils/indicators/defang';
import { omniboxText } from '@/utils/platform/browser/platform';
import { originOf } from '@/utils/platform/settings/schema';
import { loadSettings } from '@/utils/platform/settings/store';
import { showAddressBarLookup } from '@/utils/worker/panel/address-bar';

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
