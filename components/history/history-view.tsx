import { History, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { matching, type Status } from '@/utils/feed/matcher';
import { defang } from '@/utils/indicators/defang';
import { type Entry, forget, isKept, loadHistory, searchHistory } from '@/utils/lookups/history';
import { STORED_ONLY } from '@/utils/route';
import { changes } from '@/utils/storage/session';
import { counted } from '@/utils/wording';
import { PinButton } from '../lookup/lookup-header';
import { ConfirmButton, IconButton, LinkButton } from '../ui/buttons';
import { FilterBox } from '../ui/fields';
import { Empty, FailureNotice, Notice } from '../ui/notice';
import { StatusTag } from '../ui/tags';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { Copyable } from '../ui/value';
import { VirtualList } from '../ui/virtual-list';
import { useGo, useWorkspace } from '../ui/workspace';

function HistoryRow({ entry, status }: { entry: Entry; status?: Status }) {
  const go = useGo();
  const { subject, at, note, wasKnown } = entry;
  return (
    <div class="row">
      <div class="line">
        <div class="grow mono">
          <Copyable text={subject.value}>
            <LinkButton onClick={() => go({ view: 'lookup', text: subject.value, since: STORED_ONLY })}>
              {defang(subject)}
            </LinkButton>
          </Copyable>
        </div>
        {!isKept(entry) && <IconButton icon={Trash2} label="Remove" onClick={() => forget([entry], isKept)} />}
        <PinButton entry={entry} />
      </div>
      <p class="line soft small">
        {status === 'known' &&
          (wasKnown ? <StatusTag status="known" /> : <span class="tag known">Listed since your lookup</span>)}
        <Time at={at} />
        <span class="clip">{note}</span>
      </p>
    </div>
  );
}

export function HistoryView() {
  const workspace = useWorkspace();
  const [text, setText] = useState('');
  const load = async () => {
    const all = await loadHistory(workspace.origin);
    const assessments = await matching((matcher) => matcher.assess(all.map(({ subject }) => ({ indicator: subject }))));
    return { all, statuses: new Map(all.map((entry, at) => [entry, assessments[at]?.status])) };
  };
  const { value, failure } = useLoaded(load, [workspace], [changes.history]);
  if (!value) return <FailureNotice failure={failure} />;
  const { all, statuses } = value;
  const entries = searchHistory(all, text);
  const kept = all.filter(isKept).length;
  return (
    <>
      <h1 class="unseen">History</h1>
      {workspace.isPrivate && <Notice>Lookups in a private window are not added to the history.</Notice>}
      <FilterBox label="Search lookups and notes" value={text} onChange={setText} />
      {entries.length ? (
        <VirtualList label="Lookups" count={entries.length} rowHeight={54} fill>
          {(index) => <HistoryRow entry={entries[index] as Entry} status={statuses.get(entries[index] as Entry)} />}
        </VirtualList>
      ) : (
        <Empty icon={History} title={all.length ? 'Nothing matches' : 'No lookups yet'}>
          What you look up is kept here, and opens offline.
        </Empty>
      )}
      <div class="line wrap">
        {all.length > kept && (
          <ConfirmButton
            question={`Clear ${counted(all.length - kept, 'lookup')}`}
            onConfirm={() => forget(all, isKept)}
          >
            Clear history
          </ConfirmButton>
        )}
        {kept > 0 && (
          <ConfirmButton question={`Clear all ${all.length}, with notes`} onConfirm={() => forget(all)}>
            Clear pins and notes too
          </ConfirmButton>
        )}
      </div>
    </>
  );
}
