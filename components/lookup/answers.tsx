// The top of a lookup: a line for each provider, which opens to its facts.

import { ChevronDown, ChevronRight, LoaderCircle } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { isMendedInOptions } from '@/utils/base/failure';
import { someOf } from '@/utils/base/wording';
import { subjectsOfValue } from '@/utils/indicators/canonical';
import { defangHosts } from '@/utils/indicators/defang';
import { isHash } from '@/utils/indicators/indicator';
import { openOptions } from '@/utils/platform/browser/options';
import { isAllowed, setupOf } from '@/utils/providers/account';
import { isFrom } from '@/utils/providers/answer';
import { isFound, type Line, subjectAsked } from '@/utils/providers/lines';
import { PROVIDERS } from '@/utils/providers/table';
import { summaryOfAnswer } from '@/utils/providers/wording';
import { LinkButton, OutsideLink } from '../ui/buttons';
import { Facts } from '../ui/section';
import { Time } from '../ui/time';
import { useRemembered } from '../ui/view-memory';
import { useSettings, useWorkspace } from '../workspace/workspace';
import { showFact } from './provider-sections';
import type { Lookup, Part } from './use-lookup';
import './answers.css';

const setUpProviders = () => openOptions('providers');

function describeSent({ answering: { provider, question } }: Part) {
  if (question?.type === 'url') return provider.hashesUrls ? "the URL's SHA-256" : 'the whole URL';
  return question?.type === 'email' ? 'the mailbox' : undefined;
}

function PartFacts({ part, lookup: { value } }: { part: Part; lookup: Lookup }) {
  const { answer, failure, answering } = part;
  const address = answering.provider.address(useSettings());
  const summary = summaryOfAnswer(part, subjectAsked(part, value));
  // A case file may be from another team, whose server is not ours. No page has sample data.
  const page = answer && !answer.sample && isFrom(answer, address) && summary?.page;
  const sent = describeSent(part) ?? (value.host && 'only its host');
  if (!answer && !failure) return null;
  return (
    <div class="stack tight">
      {value.host && <h3 class="small">{part.isExact ? 'The value itself' : 'Its host'}</h3>}
      {(value.host || failure) && <p>{defangHosts(failure?.message ?? summary?.headline ?? 'No record.')}</p>}
      {failure?.retryAt && (
        <p>
          It can be asked again <Time at={failure.retryAt} />.
        </p>
      )}
      {summary && <Facts facts={summary.facts.map((fact) => showFact(fact))} />}
      {answer && (
        <p class="soft">
          Fetched <Time at={answer.at} />
          {sent && `, by sending ${sent}`}.{' '}
          {page && (
            <OutsideLink href={new URL(page, `${address}/`).href}>Open at {answering.provider.name}</OutsideLink>
          )}
        </p>
      )}
    </div>
  );
}

type Act = 'askNow' | 'cancel';

/** What the user can do about the lines that have no answer, or no new one. */
function Remedy({ parts, onAct }: { parts: Part[]; onAct: (act: Act, parts: Part[]) => void }) {
  const stuck = parts.filter(
    ({ failure, isAsking }) => failure && !isAsking && !/^(?:withheld|not-covered|no-longer)$/.test(failure.kind),
  );
  const idle = parts.filter(({ answer, failure, isAsking }) => !answer && !failure && !isAsking);
  const waiting = parts.filter(({ failure, isAsking }) => failure && isAsking);
  if (stuck.length + idle.length + waiting.length === 0) return null;
  return (
    <p class="line wrap small remedy">
      {waiting.length > 0 && <LinkButton onClick={() => onAct('cancel', waiting)}>Cancel</LinkButton>}
      {stuck.length > 0 && <LinkButton onClick={() => onAct('askNow', stuck)}>Ask again</LinkButton>}
      {idle.length > 0 && (
        <LinkButton onClick={() => onAct('askNow', idle)}>
          Ask {someOf([...new Set(idle.map(({ answering }) => answering.provider.name))])}
        </LinkButton>
      )}
      {stuck.some(({ failure }) => failure && isMendedInOptions(failure)) && (
        <LinkButton onClick={setUpProviders}>Open options</LinkButton>
      )}
    </p>
  );
}

function AnswerLine({ line, lookup }: { line: Line<Part>; lookup: Lookup }) {
  const { provider, state, text, at, parts } = line;
  const [isOpen, setOpen] = useRemembered(`answer of ${provider.id}`, false);
  const words = (
    <>
      {state === 'asking' ? <LoaderCircle size={10} class="spin" /> : <i />}
      <span class="grow words" title={text}>
        <b>{provider.name}:</b> {text}
      </span>
      {isFound(line) && at !== undefined && (
        <span class="soft when">
          <Time at={at} />
        </span>
      )}
    </>
  );
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  // The service and the registry have their sections below.
  const canOpen = provider.account && parts.some(({ answer, failure }) => answer || failure);
  return (
    <li class={`answer ${state}`}>
      {canOpen ? (
        <button type="button" class="line top" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {words}
          <Chevron size={12} />
        </button>
      ) : (
        <div class="line top">{words}</div>
      )}
      {canOpen && isOpen && (
        <div class="stack answer-facts">
          {parts.map((part) => (
            <PartFacts key={part.isExact} part={part} lookup={lookup} />
          ))}
        </div>
      )}
    </li>
  );
}

/** The accounts that know such values, could be turned on, and have no line. */
function useUnused({ value, lines }: Lookup) {
  const settings = useSettings();
  const knowing = PROVIDERS.filter((provider) => subjectsOfValue(value).some(provider.question));
  const accounts = knowing.flatMap(({ account }) =>
    account && !lines.some(({ provider }) => provider.account === account) ? account : [],
  );
  return accounts
    .filter((each) => isAllowed(each.id, settings) && !setupOf(each, settings).isOn)
    .map(({ name }) => name);
}

export function Answers({ lookup }: { lookup: Lookup }) {
  const { history } = useWorkspace();
  const unused = useUnused(lookup);
  const section = useRef<HTMLElement>(null);
  const { lines, subject } = lookup;
  const isUnsent = lines.length === 0 && isHash(subject);
  // The lookup already says why nothing is sent.
  if (lookup.isWithheld) return null;
  const askable = lines
    .flatMap(({ provider, parts }) => (provider.account ? parts : []))
    .filter(({ answering }) => !answering.isOff);
  function perform(act: Act, parts: Part[]) {
    for (const { answering } of parts) answering[act]();
    // The button is about to go.
    section.current?.focus();
  }
  return (
    <section class="stack tight answers" aria-label="Answers" ref={section} tabIndex={-1}>
      {lines.length > 0 && (
        <ul aria-live="polite">
          {lines.map((line) => (
            <AnswerLine key={line.provider.id} line={line} lookup={lookup} />
          ))}
        </ul>
      )}
      {!history.id.asFirstKept && <Remedy parts={askable} onAct={perform} />}
      {(unused.length > 0 || isUnsent) && (
        <p class="soft small">
          {isUnsent && 'No provider that is on knows such hashes, so nothing was sent. '}
          {unused.length > 0 && (
            <>
              Not asked: {someOf(unused, 2)}. <LinkButton onClick={setUpProviders}>Set up</LinkButton>
            </>
          )}
        </p>
      )}
    </section>
  );
}
