import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { DAY } from '../../utils/base/time';
import { addToCase, blankCase } from '../../utils/cases/add';
import { createCase, editCaseNote, renameCase } from '../../utils/cases/edit';
import { openHistory } from '../../utils/cases/evidence';
import { resumeRuns, startRun } from '../../utils/cases/runs/queue';
import { loadCaseRuns } from '../../utils/cases/runs/run';
import { findListedSince } from '../../utils/cases/standings';
import { CASE_LIMITS, CASE_STORES, loadCases, loadCaseValues } from '../../utils/cases/store';
import { mergeCase, removeCase, removeFromCase } from '../../utils/cases/whole';
import { forget, loadEntries } from '../../utils/evidence/lookups/store';
import { canonical } from '../../utils/indicators/canonical';
import { changeSettings } from '../../utils/platform/settings/store';
import { database } from '../../utils/platform/storage/database';
import { transact } from '../../utils/platform/storage/store';
import { STORED_ONLY } from '../../utils/providers/answer';
import { saveKey } from '../../utils/service/key';
import { saveList } from '../../utils/sources/lists/store';
import {
  ask,
  caseContents,
  caseHistory,
  endedRun,
  historyOf,
  loadWholeCase,
  planFor,
  replyOf,
  rowsIn as rowsOfSet,
  runSet,
} from './support/answers';
import { dossier, written } from './support/dossiers';
import { stubExclusiveLocks } from './support/locks';
import { serve, stubRequestRules } from './support/network';
import { setMuteList } from './support/records';
import { domainReply, send, startRegistry } from './support/registry';

const of = (text) => canonical(text).indicator;
const add = (target, text, place) => addToCase(target, text.split(' ').map(of), place);
const valuesIn = async ({ id }) => (await loadCaseValues(id)).map(({ indicator }) => indicator.value).join(' ');
const rowsIn = ({ id }) => rowsOfSet(caseHistory(id));
const merge = (whole) => transact(CASE_STORES, (transaction) => mergeCase(whole, transaction));
const nextDay = () => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY, shouldAdvanceTime: true });

/** The address in each host's first and latest reply. */
async function evidenceIn({ id }) {
  const address = (reply) => reply?.raw && JSON.parse(reply.raw).ips[0];
  return (await loadWholeCase(id)).evidence.map(({ first, latest }) => [address(first), address(latest)]);
}

/** A service that answers as its `status`, `ip` and `isSample` say at the time. */
async function connect() {
  const service = { status: 200, ip: '192.0.2.1', isSample: false };
  const { url, requests } = await serve((response) =>
    send(response, { ips: [service.ip] }, service.status, service.isSample ? { 'x-spoor-sandbox': '1' } : {}),
  );
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: 'sesame', temporary: true });
  return Object.assign(service, {
    url,
    requests,
    ask: (host, how, since) => ask(historyOf(url, how), of(host), since),
  });
}

const runOn = ({ id }, origin, aim) => runSet(historyOf(origin, { caseId: id }), aim);

beforeEach(async () => {
  stubRequestRules();
  stubExclusiveLocks();
  const db = await database();
  for (const store of db.objectStoreNames) await db.clear(store);
});

afterEach(() => vi.useRealTimers());

describe('evidence', () => {
  test('is copied on adding, is filled in by a later lookup, and outlives the history', async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await service.ask('a.example');
    await add(mine, 'https://a.example/x b.example');
    nextDay();
    service.ip = '192.0.2.2';
    for (const host of ['a.example', 'b.example']) await service.ask(host);
    await forget(await loadEntries());
    expect(await evidenceIn(mine)).toEqual([
      [undefined, '192.0.2.1'],
      [undefined, '192.0.2.2'],
    ]);
  });

  test('that says "no data" gives way to a later result', async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await add(mine, 'a.example');
    service.status = 404;
    await service.ask('a.example');
    nextDay();
    service.status = 200;
    await service.ask('a.example');
    expect(await evidenceIn(mine)).toEqual([[undefined, '192.0.2.1']]);
  });

  test('that version 1.0 stored with nothing in it gives way too', async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    const host = of('a.example');
    await historyOf(service.url).remember(host, replyOf(service.url, host, { ips: [] }, { at: 1 }));
    await add(mine, 'a.example');
    await service.ask('a.example');
    expect(await evidenceIn(mine)).toEqual([[undefined, '192.0.2.1']]);
  });

  test('in the history outlives the "no data" that a colleague\'s case is given', async () => {
    const [service, theirs] = [await connect(), blankCase('Theirs')];
    await service.ask('a.example');
    await merge({
      ...theirs,
      values: [{ indicator: of('a.example'), addedAt: 1, foundIn: [], listings: [] }],
      evidence: [],
    });
    nextDay();
    service.status = 404;
    await service.ask('a.example', { caseId: theirs.id });
    expect((await rowsIn(theirs))[0].answers[0].answer).toMatchObject({ hasData: false, address: service.url });
    expect((await service.ask('a.example')).result.enrichment?.addresses).toEqual([{ ip: '192.0.2.1' }]);
  });

  test('is replaced only in the case that asked, and the first always stays', async () => {
    const [service, mine, other] = [await connect(), blankCase('Mine'), blankCase('Other')];
    for (const each of [mine, other]) await add(each, 'a.example');
    for (const last of [1, 2, 3]) {
      service.ip = `192.0.2.${last}`;
      await service.ask('a.example', { caseId: mine.id });
      nextDay();
    }
    expect(await evidenceIn(mine)).toEqual([['192.0.2.1', '192.0.2.3']]);
    expect(await evidenceIn(other)).toEqual([[undefined, '192.0.2.1']]);
  });

  test('never comes from a private window', async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await add(mine, 'a.example');
    expect((await service.ask('a.example', { isPrivateWindow: true, caseId: mine.id })).result).toBeDefined();
    expect(await evidenceIn(mine)).toEqual([]);
    const history = openHistory({ origin: service.url, isPrivateWindow: true, caseId: mine.id });
    await expect(startRun(history, { tasks: [] })).rejects.toThrow('private window');
  });

  test('is all sample data or all real', async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await add(mine, 'a.example b.example');
    service.isSample = true;
    await service.ask('a.example');
    const sampled = await loadWholeCase(mine.id);
    service.isSample = false;
    for (const host of ['b.example', 'c.example']) await service.ask(host);
    await expect(add(mine, 'c.example')).rejects.toThrow('holds sample data');
    const { run } = await runOn(mine, service.url, 'refresh');
    expect(run).toMatchObject({ state: 'stopped', holds: { service: { kind: 'other-kind' } } });
    await expect(merge({ ...sampled, sample: false })).rejects.toThrow('holds sample data');
    expect(await loadWholeCase(mine.id)).toEqual(sampled);
  });

  test("from a real registry is no reason to refuse the sandbox's, in whichever order they are added", async () => {
    await startRegistry();
    const [service, mine] = [await connect(), blankCase('Mine')];
    service.isSample = true;
    await ask(historyOf(service.url), of('a.example'), undefined, 'rdap');
    await service.ask('b.example');
    await add(mine, 'a.example b.example');
    expect(await loadWholeCase(mine.id)).toMatchObject({ sample: true, evidence: [{ latest: { sample: true } }] });
  });
});

describe('a run', () => {
  test('spends what it said, and enriching leaves old evidence alone', async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await service.ask('a.example');
    await changeSettings(() => ({ neverSend: ['own.example'] }));
    await setMuteList(['quiet.example']);
    await add(mine, 'a.example b.example https://b.example/x me@own.example 10.0.0.1');
    nextDay();
    service.ip = '192.0.2.2';
    const enriched = await runOn(mine, service.url, 'lacking');
    expect(enriched).toMatchObject({ costs: [{ size: 1 }], withheld: 2, complete: 1 });
    expect(service.requests).toHaveLength(2);
    await add(mine, 'quiet.example');
    nextDay();
    const refreshed = await runOn(mine, service.url, 'refresh');
    expect(refreshed).toMatchObject({ costs: [{ size: 2 }], muted: 1, changed: 1, unchanged: 1, failed: 0 });
    expect(service.requests).toHaveLength(4);
  });

  test('asks neither the service nor a registry about a host that has left the case since it was planned', async () => {
    const answer = (response, name) => send(response, domainReply(name));
    const { asked } = await startRegistry({ answers: { 'a.example': answer, 'b.example': answer } });
    const [service, mine] = [await connect(), blankCase('Mine')];
    await add(mine, 'a.example b.example');
    const { tasks } = await planFor(await rowsIn(mine), 'lacking');
    await removeFromCase(mine.id, ['b.example']);
    const history = openHistory({ origin: service.url, isPrivateWindow: false, caseId: mine.id });
    await startRun(history, { tasks });
    const run = await endedRun(history);
    expect([service.requests.length, asked().length]).toEqual([1, 1]);
    expect(run).toMatchObject({ state: 'finished', tasks: Array(2).fill({ subject: of('a.example'), isDone: true }) });
  });

  test('with no key asks the registries, and tells a changed record from the same one', async () => {
    const records = { 'a.example': domainReply('a.example'), 'b.example': domainReply('b.example') };
    const answer = (response, name) => send(response, records[name]);
    const { history, asked } = await startRegistry({ answers: { 'a.example': answer, 'b.example': answer } });
    const mine = blankCase('Mine');
    await add(mine, 'a.example b.example www.b.example');
    expect(await runOn(mine, history.origin, 'lacking')).toMatchObject({
      costs: [{ text: 'up to 2 questions to registries' }],
    });
    nextDay();
    records['a.example'].status = ['client hold'];
    expect(await runOn(mine, history.origin, 'refresh')).toMatchObject({
      changed: 1,
      unchanged: 2,
    });
    expect(asked()).toHaveLength(4);
    const [{ first, latest }] = (await loadWholeCase(mine.id)).evidence;
    expect([first.facts.statuses, latest.facts.statuses]).toEqual([[], ['client hold']]);
  });

  test("that replaces the cache's result lists the changes there, and a later refresh keeps them", async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await service.ask('a.example');
    const value = { indicator: of('a.example'), addedAt: 1, foundIn: [], listings: [] };
    await merge({ ...mine, values: [value], evidence: [] });
    nextDay();
    service.ip = '192.0.2.2';
    await runOn(mine, service.url, 'lacking');
    const { differences } = (await service.ask('a.example', {}, STORED_ONLY)).result;
    expect(differences.sections).toMatchObject([{ section: 'addresses', added: { count: 1 }, removed: { count: 1 } }]);
    nextDay();
    expect((await service.ask('a.example')).result).toMatchObject({ changes: 0, differences });
    expect(service.requests).toHaveLength(3);
  });
});

describe('merging', () => {
  test.each(['older first', 'newer first'])('doubles nothing and keeps both ends, %s', async (order) => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await add(mine, 'a.example', { title: 'A report' });
    await service.ask('a.example');
    const older = await loadWholeCase(mine.id);
    nextDay();
    service.ip = '192.0.2.2';
    await service.ask('a.example', { caseId: mine.id });
    await add(mine, 'a.example b.example', { title: 'A mail' });
    await editCaseNote(mine.id, '', 'Ticket 4711');
    const newer = await loadWholeCase(mine.id);
    await removeCase(mine.id);
    const both = order === 'older first' ? [older, newer] : [newer, older];
    for (const whole of [...both, ...both]) await merge(whole);
    expect(await loadWholeCase(mine.id)).toEqual(newer);
  });
});

describe('undoing', () => {
  test('an adding takes away its new case, but not what another window has added since', async () => {
    const mine = blankCase('Mine');
    await (await add(mine, 'a.example')).undo();
    expect(await loadCases()).toEqual([]);
    const { undo } = await add(mine, 'a.example b.example');
    const again = await add(mine, 'b.example c.example', { title: 'A mail' });
    await undo();
    expect(await valuesIn(mine)).toBe('b.example c.example');
    await again.undo();
    expect(await valuesIn(mine)).toBe('');
  });

  test("a removal or a renaming keeps another window's changes", async () => {
    const [service, mine] = [await connect(), blankCase('Mine')];
    await service.ask('a.example');
    await add(mine, 'a.example https://a.example/x');
    await removeFromCase(mine.id, ['a.example']);
    expect(await evidenceIn(mine)).toEqual([[undefined, '192.0.2.1']]);
    const undos = [await removeFromCase(mine.id, ['https://a.example/x']), await renameCase(mine.id, 'First')];
    expect(await evidenceIn(mine)).toEqual([]);
    await renameCase(mine.id, 'Second');
    await add(mine, 'b.example');
    for (const undo of undos) await undo();
    expect(await loadCases()).toMatchObject([{ name: 'Second', size: 2 }]);
    expect((await evidenceIn(mine))[0]).toEqual([undefined, '192.0.2.1']);
  });
});

test('a removed case is not brought back by adding to it', async () => {
  await add(blankCase('Mine'), 'a.example');
  const [stored] = await loadCases();
  await removeCase(stored.id);
  await expect(add(stored, 'b.example')).rejects.toThrow('has been removed');
});

test('past a limit nothing is stored', async () => {
  const mine = blankCase('Mine');
  await add(mine, 'a.example');
  const hashes = Array.from({ length: CASE_LIMITS.values }, (_, at) => of(at.toString(16).padStart(32, '0')));
  await expect(addToCase(mine, hashes)).rejects.toThrow('the limit is 5,000 values');
  expect(await valuesIn(mine)).toBe('a.example');
  expect(() => blankCase(' ')).toThrow('Give the case a name');
});

test('a value added from another case takes along what that case shows, and a place loses its password', async () => {
  const [service, theirs, mine] = [await connect(), blankCase('Theirs'), blankCase('Mine')];
  await add(theirs, 'a.example');
  for (const last of [1, 2]) {
    service.ip = `192.0.2.${last}`;
    await service.ask('a.example', { caseId: theirs.id });
    nextDay();
  }
  await forget(await loadEntries());
  await addToCase(mine, [of('a.example')], { url: 'https://me:secret@siem.example/alert' }, theirs.id);
  expect(await evidenceIn(mine)).toEqual([['192.0.2.1', '192.0.2.2']]);
  expect((await loadCaseValues(mine.id))[0].foundIn).toEqual([{ url: 'https://siem.example/alert' }]);
});

test('the run of a case that Undo took away is not left on disk', async () => {
  const [service, kept, undone] = [await connect(), blankCase('Kept'), blankCase('Undone')];
  await add(kept, 'a.example');
  const { undo } = await add(undone, 'b.example');
  for (const each of [kept, undone]) await runOn(each, service.url, 'lacking');
  await undo();
  await resumeRuns();
  expect((await loadCaseRuns()).map(({ caseId }) => caseId)).toEqual([kept.id]);
});

test.each([[[0, 1, 2]], [[2, 1, 0]], [[1, 0, 2]]])(
  'addings that are undone in the order %j leave nothing',
  async (order) => {
    const mine = blankCase('Mine');
    await createCase(mine);
    const addings = [];
    for (const [text, title] of [
      ['a.example b.example', 'One'],
      ['b.example', 'Two'],
      ['a.example b.example', 'One'],
    ])
      addings.push(await add(mine, text, { title }));
    await (await removeFromCase(mine.id, ['b.example']))();
    for (const at of order) await addings[at].undo();
    expect(await valuesIn(mine)).toBe('');
  },
);

test('a value that was added with no source was not checked, and is not "Listed since"', async () => {
  const mine = blankCase('Mine');
  await add(mine, 'a.example');
  await saveList({ name: 'First', enabled: true, private: false }, [canonical('a.example')]);
  await add(mine, 'b.example');
  await saveList({ name: 'Second', enabled: true, private: false }, [canonical('b.example')]);
  expect([...(await findListedSince(await rowsIn(mine)))]).toEqual(['b.example']);
  const csv = written('CSV', dossier([], await caseContents(mine.id)));
  expect(csv).toMatch(/^a\.example.*,Not checked,,,\r\nb\.example.*,Not listed,,,\r$/m);
});
