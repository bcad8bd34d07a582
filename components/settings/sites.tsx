// What Spoor does on each site: the default, and a row for each exception.

import { X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { type SiteLevel, setSiteLevel, siteChoices } from '@/utils/page/site';
import { SITE_MODES } from '@/utils/platform/settings/schema';
import { changeSettings, checkSettings } from '@/utils/platform/settings/store';
import { readEntries } from '@/utils/platform/settings/typed-list';
import { LEVEL_LABELS, LEVELS, LevelMenu } from '../page/site-controls';
import { Button, firstClickOnly, IconButton } from '../ui/buttons';
import { Form, Input, Select } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { Section } from '../ui/section';
import { useUndoable } from '../ui/undo';
import { useAction } from '../ui/use-loaded';
import { useLock, useSettings } from '../workspace/workspace';

const choiceOf = <Level extends SiteLevel>(level: Level) => [level, LEVEL_LABELS[level][0]] as const;

/** All are checked before any is stored. */
function readSites(text: string, level: SiteLevel): string[] {
  const typed = readEntries(text);
  if (level === 'trusted') return checkSettings({ trustedSites: typed }).trustedSites ?? [];
  const siteModes = Object.fromEntries(typed.map((site) => [site, level]));
  return Object.keys(checkSettings({ siteModes }).siteModes ?? {});
}

function AddSite() {
  const lock = useLock();
  const levels = LEVELS.filter((each) => !lock(each === 'trusted' ? 'trustedSites' : 'siteModes').disabled);
  const [text, setText] = useState('');
  const [chosen, setLevel] = useState<SiteLevel>('quiet');
  const { run, failure } = useAction();
  const level = levels.includes(chosen) ? chosen : levels[0];
  if (!level) return <p class="soft small">Set by your administrator.</p>;

  async function add(to: SiteLevel) {
    for (const site of readSites(text, to)) await setSiteLevel(site, to);
    setText('');
  }

  return (
    <Form onSubmit={() => run(() => add(level))}>
      <div class="add-row">
        <Input label="Site" class="mono" placeholder="siem.example.com" value={text} onChange={setText} />
        <Select label="On that site" value={level} onChange={setLevel} choices={levels.map(choiceOf)} />
        <Button type="submit" disabled={!text.trim()}>
          Add the site
        </Button>
      </div>
      <p class="soft small">
        {LEVEL_LABELS[level][1]}{' '}
        {level === 'trusted'
          ? 'It goes for that very host over HTTPS. Write http:// before one that has only plain HTTP.'
          : 'It goes for the subdomains too.'}
      </p>
      <FailureNotice failure={failure} />
    </Form>
  );
}

export function Sites() {
  const settings = useSettings();
  const lock = useLock();
  const perform = useUndoable();
  const remove = (site: string) => perform(async () => ({ text: `Removed ${site}`, undo: await setSiteLevel(site) }));
  return (
    <Section title="Sites" id="sites">
      <div class="fields">
        <Select
          label="On any site"
          value={settings.defaultSiteMode}
          onChange={(defaultSiteMode) => changeSettings(() => ({ defaultSiteMode }))}
          choices={SITE_MODES.map(choiceOf)}
          {...lock('defaultSiteMode', LEVEL_LABELS[settings.defaultSiteMode][1])}
        />
      </div>
      <ul aria-label="Exceptions">
        {siteChoices(settings).map(({ site, mode, isTrusted }) => (
          <li key={site} class="row line">
            <span class="mono grow">{site}</span>
            <LevelMenu label={`On ${site}`} {...{ site, mode, isTrusted }} />
            <IconButton
              icon={X}
              label={`Remove ${site}`}
              disabled={lock(isTrusted ? 'trustedSites' : 'siteModes').disabled}
              onClick={firstClickOnly(() => remove(site))}
            />
          </li>
        ))}
      </ul>
      <AddSite />
    </Section>
  );
}
