// The rows of each section of a lookup's evidence.

import { ChevronDown, ChevronRight } from 'lucide-preact';
import { groupBy } from '@/utils/base/maps';
import { formatCount } from '@/utils/base/wording';
import { certificateFaults } from '@/utils/evidence/analysis/observed';
import type { Part } from '@/utils/evidence/analysis/parts';
import { defangText } from '@/utils/indicators/defang';
import type { FingerprintKind } from '@/utils/indicators/fingerprint';
import { type FieldName, fieldLabel, isTimeField } from '@/utils/providers/sections/differences';
import {
  type Enrichment,
  lastSeen,
  type Observation,
  SECTION_LABELS,
  SERVICE_SOURCE,
  type SectionName,
  whyEmpty,
} from '@/utils/providers/sections/enrichment';
import { linesOf } from '@/utils/providers/sections/observations';
import { isFingerprint, JARM_TOOLS } from '@/utils/providers/sections/traits';
import { IconButton, LinkButton } from '../ui/buttons';
import { type Fact, Facts, Fold } from '../ui/section';
import { Time } from '../ui/time';
import { useRemembered } from '../ui/view-memory';
import { ShortList } from '../ui/virtual-list';
import { StatusTag } from '../values/tags';
import { Copyable, Value } from '../values/value';
import { useGo } from '../workspace/navigation';
import { CertifiedNames } from './certified-names';
import { FingerprintLinks } from './open-in';

const FINGERPRINTS: FieldName[] = ['sha256', 'sha1', 'md5', 'ja4x', 'jarm', 'bodyHash', 'keys'];

function shown(name: FieldName, value: unknown) {
  if (value === undefined) return;
  if (isTimeField(name)) return <Time at={value as number} exact />;
  if (name === 'source') return String(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (name === 'headers') {
    return (
      <Copyable text={String(value)}>
        <span class="mono lines">{defangText(String(value))}</span>
      </Copyable>
    );
  }
  // An object identifier such as 2.5.29.32 is no address.
  if (name === 'policies') return (value as string[]).join(', ');
  const values = [value].flat().map(String);
  return (
    values.length > 0 && (
      <ShortList label={fieldLabel(name)} items={values} few={8} rowHeight={20}>
        {(text) => <Value text={text} pivotsOnHash={FINGERPRINTS.includes(name)} />}
      </ShortList>
    )
  );
}

/** Every field of a row that has a value. */
function ObservationFacts({ row }: { row: Observation }) {
  const { details, first, last } = row;
  const fields = Object.entries(details ? { first, last } : row) as [FieldName, unknown][];
  const generic = (details ?? []).map(([name, text]): Fact => [name, <Value key={name} text={text} pivotsOnHash />]);
  return <Facts facts={[...generic, ...fields.map(([name, value]): Fact => [fieldLabel(name), shown(name, value)])]} />;
}

/** A server has one for each algorithm. The opened row shows any more. */
const MOST_KEYS = 4;

function remarksOn(section: SectionName, row: Observation): string[] {
  if (section === 'certificates') return [...(row.isRevoked ? ['revoked'] : []), ...certificateFaults(row, Date.now())];
  if (row.jarm && !isFingerprint(row.jarm)) return ['no TLS handshake'];
  const tool = JARM_TOOLS.get(row.jarm ?? '');
  return tool ? [`also ${tool.name}`] : [];
}

/** The fingerprints that a row shows without being opened. */
const fingerprintsIn = ({ sha256, sha1, jarm, bodyHash, keys = [] }: Observation) =>
  [...new Set([sha256 ?? sha1, jarm, bodyHash, ...keys])].filter(isFingerprint).slice(0, MOST_KEYS);

const SEARCHED_AS: Partial<Record<SectionName, FingerprintKind>> = {
  certificates: 'certificate',
  jarm: 'jarm',
  ssh: 'ssh',
};

interface RowProps {
  section: SectionName;
  row: Observation;
  /** The values in the result, as their provider spelled them. */
  parts: Map<string | undefined, Part>;
  /** The rows are from several providers. */
  isMixed: boolean;
}

function ObservationRow({
  section,
  row,
  parts,
  isMixed,
  isOpen,
  onToggle,
}: RowProps & { isOpen: boolean; onToggle: () => void }) {
  const { title } = linesOf(section, row);
  const fingerprints = fingerprintsIn(row);
  const { detail } = linesOf(section, {
    ...row,
    sha256: undefined,
    jarm: undefined,
    bodyHash: undefined,
    keys: [],
    actor: undefined,
  });
  const source = isMixed && (row.source ?? SERVICE_SOURCE);
  const searchedAs = SEARCHED_AS[section];
  const go = useGo();
  const main = row.url ?? row.subject ?? (section === 'malware' ? undefined : row.ip);
  const seen = lastSeen(row);
  const values = [section === 'addresses' ? row.ip : row.url, row.sha256, row.sha1, row.md5, row.bodyHash];
  const assessments = values
    .flatMap((value) => parts.get(value) ?? [])
    .filter(({ status, verdict }) => status === 'known' || verdict);
  const foremost = assessments.find(({ status }) => status === 'known') ?? assessments[0];
  const remarks = remarksOn(section, row);
  return (
    <div class="row observation">
      {section !== 'addresses' && (
        <IconButton
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`All fields of ${title}`}
          aria-expanded={isOpen}
          onClick={onToggle}
        />
      )}
      <div class="grow">
        <div class="line top">
          <div class="grow">{main ? <Value text={main} shown={title} /> : title}</div>
          <StatusTag of={foremost} />
          <span class="soft small">{seen && <Time at={seen} />}</span>
        </div>
        {(detail || source || remarks.length > 0) && (
          <p class="line soft small">
            {remarks.map((remark) => (
              <span key={remark} class="tag warning">
                {remark}
              </span>
            ))}
            <span class="grow clip" title={detail}>
              {detail}
            </span>
            {source && <span class="source">{source}</span>}
          </p>
        )}
        {row.actor && (
          <p class="small">
            <LinkButton onClick={() => go({ view: 'feed', query: { actor: row.actor } })}>
              {defangText(row.actor)}
            </LinkButton>
          </p>
        )}
        {fingerprints.map((text) => (
          <div key={text} class="fingerprint small">
            <div class="one-line">
              <Value text={text} pivotsOnHash />
            </div>
            {searchedAs && <FingerprintLinks text={text} kinds={[searchedAs]} />}
          </div>
        ))}
        {section === 'certificates' && <CertifiedNames row={row} parts={parts} />}
      </div>
      {isOpen && (
        <div class="inset">
          <ObservationFacts row={row} />
        </div>
      )}
    </div>
  );
}

/** Protocols are told by their names, since all have the same address. */
function gistOf(section: SectionName, rows: Observation[]) {
  const lines = rows.slice(0, 3).map((row) => linesOf(section, row));
  return [...new Set(lines.map(({ title, detail }) => (section === 'protocols' && detail) || title))].join(' · ');
}

/** The sections that have no rows, in one line for each reason. */
export function EmptySections({ enrichment, sections }: { enrichment: Enrichment; sections: SectionName[] }) {
  if (sections.length === 0) return null;
  return (
    <div class="section soft small">
      {[...groupBy(sections, (section) => whyEmpty(enrichment, section))].map(([why, same]) => (
        <p key={why}>
          {why}: {same.map((section) => SECTION_LABELS[section]).join(', ')}
        </p>
      ))}
    </div>
  );
}

export function ObservationSection({
  section,
  rows,
  total,
  startsOpen,
  ...shared
}: Omit<RowProps, 'row'> & { rows: Observation[]; total: number; startsOpen: boolean }) {
  // Rows are told apart by their content, since a filter moves them and coming back reads them anew.
  const [opened, setOpened] = useRemembered<string[]>(`opened ${section}`, []);
  const isOpen = (row: Observation) => opened.includes(JSON.stringify(row));
  function toggle(row: Observation) {
    const key = JSON.stringify(row);
    setOpened(opened.includes(key) ? opened.filter((each) => each !== key) : [...opened, key]);
  }
  const count = rows.length < total ? `${formatCount(rows.length)} of ${formatCount(total)}` : formatCount(total);
  return (
    <Fold
      title={SECTION_LABELS[section]}
      id={section}
      aside={count}
      startsOpen={startsOpen}
      gist={gistOf(section, rows)}
    >
      {rows.length > 0 && (
        <ShortList label={SECTION_LABELS[section]} items={rows} few={3}>
          {(row) => (
            <ObservationRow section={section} row={row} {...shared} isOpen={isOpen(row)} onToggle={() => toggle(row)} />
          )}
        </ShortList>
      )}
    </Fold>
  );
}
