import { entryOf } from '../../base/maps';
import type { Find } from './finds';
import type { Mark } from './marks';
import type { Match } from './match';

const toKey = ({ whole, candidate }: Find) =>
  `${whole.startOffset} ${whole.endOffset} ${candidate.spelling} ${candidate.text}`;

const isSame = (a: unknown[], b: unknown[]) => a.length === b.length && a.every((each, at) => each === b[at]);

/** The marks in text that is being read again. One that is found again as it was stays, and is not painted anew. */
export class StaleMarks {
  readonly all = new Set<Mark>();
  readonly #byNode = new Map<Node, Map<string, Mark>>();

  add(mark: Mark) {
    this.all.add(mark);
    entryOf(this.#byNode, mark.whole.startContainer, () => new Map()).set(toKey(mark), mark);
  }

  /** Gives the mark that is the same, if there is one, which is then stale no longer. */
  keep(find: Find, { paint, faint, suspicious }: Match): Mark | undefined {
    const mark = this.#byNode.get(find.whole.startContainer)?.get(toKey(find));
    if (!mark || !isSame(mark.nodes, find.nodes)) return;
    const looksSame = mark.paint === paint && mark.faint === faint && mark.suspicious === suspicious;
    const hasSameHost = mark.host.startOffset === find.host.startOffset && mark.host.endOffset === find.host.endOffset;
    const hasChangedLink =
      paint && !find.link && mark.within !== (find.whole.startContainer.parentElement?.closest('a') ?? undefined);
    if (!looksSame || !hasSameHost || hasChangedLink) return;
    this.all.delete(mark);
    return mark;
  }
}
