// Pins and notes. They belong to the user and to the value that was looked up, whatever service is connected.

import type { Canonical } from '../../indicators/canonical';
import { subjectOf } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import { meantIndicator } from '../../indicators/site-urls';
import { topic } from '../../platform/storage/session';
import { Store, transact } from '../../platform/storage/store';

export interface Annotation {
  indicator: Indicator;
  /** The host whose result goes with it, or else the value itself. That result is never evicted. */
  subject: string;
  pinned: boolean;
  note: string;
  /** When it was made. */
  at: number;
  /** Whether the feed or a list had the value then. */
  wasKnown: boolean;
}

/** By value. It holds only what has a pin or a note. */
export const annotationStore = new Store<string, Annotation>('annotations');

/** Names the value whose pin or note changed, or none if many did. */
export const annotationChanges = topic<string | undefined>('annotation');

export const blankAnnotation = (value: Canonical, wasKnown: boolean): Annotation => ({
  indicator: meantIndicator(value.indicator),
  subject: subjectOf(value).value,
  pinned: false,
  note: '',
  at: Date.now(),
  wasKnown,
});

/** Changes a value's pin or note. `blank` is what is changed if it has neither yet. */
export async function annotate(blank: Annotation, change: (current: Annotation) => Partial<Annotation>) {
  const { value } = blank.indicator;
  await transact([annotationStore], async (transaction) => {
    const current = (await annotationStore.get(value, transaction)) ?? { ...blank, pinned: false, note: '' };
    const changed = { ...current, ...change(current) };
    if (changed.pinned || changed.note) await annotationStore.put(value, changed, transaction);
    else await annotationStore.delete(value, transaction);
  });
  await annotationChanges.announce(value);
}

/** By value. */
export const loadNotes = async () =>
  new Map((await annotationStore.getAll()).map(({ indicator, note }) => [indicator.value, note]));

/** The hosts whose results must be kept. */
export const annotatedSubjects = async () => new Set((await annotationStore.getAll()).map(({ subject }) => subject));
