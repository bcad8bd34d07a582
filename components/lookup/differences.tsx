import { counted, formatCount, joinParts } from '@/utils/base/wording';
import {
  type ChangedRow,
  countChanges,
  type Differences,
  type SectionDifferences,
} from '@/utils/providers/sections/differences';
import { SECTION_LABELS } from '@/utils/providers/sections/enrichment';
import { Section } from '../ui/section';
import { Time } from '../ui/time';

interface Props {
  differences: Differences;
  /** When the result on show was fetched, which is after the changes if later lookups found none. */
  at: number;
}

/** The changes in a few words. */
export function changesInBrief({ differences: { until, sections, uncompared }, at }: Props): string {
  const count = countChanges(sections);
  const caveat = uncompared ? `, ${counted(uncompared.length, 'section')} not compared` : '';
  if (count === 0) return `No change${caveat}`;
  return (until === at ? counted(count, 'change') : `Nothing new, ${counted(count, 'earlier change')}`) + caveat;
}

function fieldChange({ name, before, after }: ChangedRow['fields'][number]) {
  if (before && after) return `${name}: ${before} → ${after}`;
  return `${name}: ${after ? `+ ${after}` : `− ${before}`}`;
}

const RowName = ({ text }: { text: string }) => (
  <p class="mono soft clip" title={text}>
    {text}
  </p>
);

function SectionChanges({ section, added, removed, changed }: SectionDifferences) {
  const unnamed = [added, removed, changed].reduce((sum, { count, examples }) => sum + count - examples.length, 0);
  return (
    <div class="small">
      <p>
        <b>{SECTION_LABELS[section]}:</b>{' '}
        {joinParts(
          added.count && `${formatCount(added.count)} new`,
          removed.count && `${formatCount(removed.count)} gone`,
          changed.count && `${formatCount(changed.count)} changed`,
        )}
      </p>
      {[...added.examples.map((name) => `+ ${name}`), ...removed.examples.map((name) => `− ${name}`)].map(
        (text, index) => (
          <RowName key={index} text={text} />
        ),
      )}
      {changed.examples.map(({ title, fields }, index) => (
        <div key={index}>
          <RowName text={`~ ${title}`} />
          {fields.map((field) => (
            <p key={field.name} class="changed-field">
              {fieldChange(field)}
            </p>
          ))}
        </div>
      ))}
      {unnamed > 0 && <p class="soft">and {formatCount(unnamed)} more</p>}
    </div>
  );
}

export function DifferencesSection({ differences: { since, until, sections, uncompared }, at }: Props) {
  const isLatest = until === at;
  const title = `${sections.length ? 'Changed' : 'No change'} since ${isLatest ? 'the last' : 'an earlier'} lookup`;
  return (
    <Section title={title} id="changes" aside={isLatest && <Time at={since} />}>
      {!isLatest && (
        <p class="soft small">
          Between <Time at={since} exact /> and <Time at={until} exact />. Later lookups found nothing new.
        </p>
      )}
      {uncompared && (
        <p class="soft small">
          Could not be read, so not compared: {uncompared.map((section) => SECTION_LABELS[section]).join(', ')}.
        </p>
      )}
      {sections.map((each) => (
        <SectionChanges key={each.section} {...each} />
      ))}
    </Section>
  );
}
