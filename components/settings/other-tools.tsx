// The "Open in" links, and the fields that queries search.

import { Pencil, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { isSameJson } from '@/utils/base/json';
import { counted, someOf } from '@/utils/base/wording';
import { LINK_KINDS } from '@/utils/platform/settings/link-templates';
import {
  DEFAULT_QUERY_FIELDS,
  FIELD_TYPES,
  type QueryLanguage,
  withFields,
} from '@/utils/platform/settings/query-fields';
import type { Settings } from '@/utils/platform/settings/schema';
import { changeSettings } from '@/utils/platform/settings/store';
import { Button, firstClickOnly, IconButton, LinkButton } from '../ui/buttons';
import { type Choice, Form, Input, Select } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { Fold } from '../ui/section';
import { useUndoable } from '../ui/undo';
import { useAction } from '../ui/use-loaded';
import { useLock, useSettings } from '../workspace/workspace';
import { TypedSetting } from './typed-settings';

type Link = Settings['links'][number];

const KIND_LABELS: Record<Link['kind'] | (typeof FIELD_TYPES)[number], string> = {
  domain: 'Domains',
  ip: 'IP addresses',
  url: 'URLs',
  email: 'Mailboxes',
  hash: 'Hashes',
  md5: 'MD5',
  sha1: 'SHA-1',
  sha256: 'SHA-256',
  sha512: 'SHA-512',
  certificate: 'Certificates',
  jarm: 'JARMs',
  'ssh-sha256': 'SSH keys, by SHA-256',
  'ssh-md5': 'SSH keys, by MD5',
};

/** Another window may have moved the link, so it is found by what it says. With no `before`, one is added. */
const changeLink = (before: Link | undefined, after: Link | undefined, place?: number) =>
  changeSettings(({ links }) => {
    const at = links.findIndex((link) => isSameJson(link, before));
    return {
      links: links.toSpliced(at < 0 ? (place ?? links.length) : at, Number(at >= 0), ...(after ? [after] : [])),
    };
  });

const NEW_LINK: Link = { name: '', kind: 'domain', template: '' };

/** With `link`, it edits that one. */
function LinkForm({ link, onDone }: { link?: Link; onDone?: () => void }) {
  const [typed, setTyped] = useState(link ?? NEW_LINK);
  const { run, failure } = useAction();
  async function submit() {
    await changeLink(link, { ...typed, name: typed.name.trim(), template: typed.template.trim() });
    setTyped(NEW_LINK);
    onDone?.();
  }
  return (
    <Form class="box stack" onSubmit={() => run(submit)}>
      <div class="fields">
        <Input label="Tool" value={typed.name} onChange={(name) => setTyped({ ...typed, name })} />
        <Select
          label="Opens"
          value={typed.kind}
          onChange={(kind) => setTyped({ ...typed, kind })}
          choices={LINK_KINDS.map((kind) => [kind, KIND_LABELS[kind]] as const)}
        />
      </div>
      <Input
        label="Link"
        class="mono"
        placeholder="https://tool.example/search?q={value}"
        hint="{value} stands for the value, and {sha256} for its hash."
        value={typed.template}
        onChange={(template) => setTyped({ ...typed, template })}
      />
      <div class="line">
        <Button type="submit">{link ? 'Change the link' : 'Add the link'}</Button>
        {link && <Button onClick={onDone}>Cancel</Button>}
      </div>
      <FailureNotice failure={failure} />
    </Form>
  );
}

function LinkRow({ link, place }: { link: Link; place: number }) {
  const perform = useUndoable();
  const [isEdited, setEdited] = useState(false);
  const what = `${link.name} for ${KIND_LABELS[link.kind]}`;
  async function remove() {
    await changeLink(link, undefined);
    return { text: `Removed ${what}`, undo: () => changeLink(undefined, link, place) };
  }
  if (isEdited) return <LinkForm link={link} onDone={() => setEdited(false)} />;
  return (
    <div class="row link-row">
      <b class="clip">{link.name}</b>
      <span class="soft small clip">{KIND_LABELS[link.kind]}</span>
      <span class="mono soft clip" title={link.template}>
        {link.template}
      </span>
      <IconButton icon={Pencil} label={`Change ${what}`} onClick={() => setEdited(true)} />
      <IconButton icon={X} label={`Remove ${what}`} onClick={firstClickOnly(() => perform(remove))} />
    </div>
  );
}

export function Links() {
  const { links } = useSettings();
  return (
    <Fold title="“Open in” links" id="links" startsOpen={false} gist={someOf(links.map(({ name }) => name))}>
      <ul>
        {links.map((link, at) => (
          <li key={`${at} ${link.template}`}>
            <LinkRow link={link} place={at} />
          </li>
        ))}
      </ul>
      <LinkForm />
    </Fold>
  );
}

const LANGUAGES: Choice<QueryLanguage>[] = [
  ['defender', 'KQL for Defender'],
  ['sentinel', 'KQL for Sentinel'],
  ['splunk', 'SPL for Splunk'],
  ['elastic', 'Elastic'],
  ['sigma', 'Sigma'],
];

export function QueryFields() {
  const { queryFields } = useSettings();
  const { disabled } = useLock()('queryFields');
  const [language, setLanguage] = useState<QueryLanguage>('defender');
  const isOwn = (name: string) => name.startsWith(`${language}.`);
  const changed = Object.keys(queryFields);
  const reset = () =>
    changeSettings((current) => ({
      queryFields: Object.fromEntries(Object.entries(current.queryFields).filter(([name]) => !isOwn(name))),
    }));
  return (
    <Fold
      title="Fields for queries"
      id="queries"
      startsOpen={false}
      gist={changed.length > 0 ? `${counted(changed.length, 'line')} changed` : 'The standard ones'}
    >
      <p class="soft">The fields that a query searches for each type of value. An empty line leaves that type out.</p>
      <div class="fields">
        <Select label="Query language" value={language} onChange={setLanguage} choices={LANGUAGES} />
      </div>
      {FIELD_TYPES.map((type) => {
        const name = `${language}.${type}`;
        return (
          <TypedSetting
            key={name}
            name="queryFields"
            label={KIND_LABELS[type]}
            class="mono"
            asText={(settings) => (settings.queryFields[name] ?? DEFAULT_QUERY_FIELDS[name] ?? []).join(', ')}
            fromText={(text, current) => withFields(current.queryFields, name, text)}
          />
        );
      })}
      {!disabled && changed.some(isOwn) && <LinkButton onClick={reset}>Go back to the standard fields</LinkButton>}
    </Fold>
  );
}
