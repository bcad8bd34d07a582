import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PageItem } from '@/utils/page/items';
import type { Direction } from '@/utils/page/scanner/nodes';
import { measureBoxes } from '@/utils/page/scanner/pointer';
import { type PartFind, type Spot, stopAfter } from '@/utils/reader/part';
import type { Surface } from './document/surface';
import { actAsFrame, type CardSurroundings, readerCards } from './reader-frame';

/** Leads the user through a document, whether or not its parts are drawn. `known` are the stops of the shortcuts. */
export function useStepping(surface: Surface, known: Spot[], surroundings: CardSurroundings) {
  const [cards] = useState(() => readerCards(surroundings));
  const current = useSignal<Spot>();
  const currentRow = useSignal<{ value: string }>();
  const stops = useRef(known);
  stops.current = known;

  function moveTo(spot: Spot, value = surface.valueAt(spot)) {
    current.value = spot;
    currentRow.value = value ? { value } : undefined;
  }

  /** A card takes the focus, so one opens only for a shortcut. A button keeps it, to be pressed again. */
  function goTo(spot: Spot | undefined, { showsCard, value }: { showsCard?: boolean; value?: string } = {}) {
    if (!spot) return;
    moveTo(spot, value);
    cards.hide();
    surface.show(spot, (mark) => {
      const [box] = mark && showsCard ? measureBoxes(mark) : [];
      if (mark && box) void cards.show(mark, box, true);
    });
  }

  const step = (direction: Direction, showsCard = false) =>
    goTo(stopAfter(stops.current, current.value, direction), { showsCard });

  /** To the first of one value's places, or to the next if the user is at one. */
  function visit({ indicator, places }: PageItem<PartFind>) {
    const from = places.find((each) => each === current.value);
    goTo(stopAfter(places, from, 1), { value: indicator.value });
  }

  function onPick(spot: Spot) {
    surface.dim();
    moveTo(spot);
  }

  const onStep = (direction: Direction) => step(direction, true);
  useLayoutEffect(() => actAsFrame(surface, cards, { place: surroundings.place, onStep, onPick }), [surface]);

  return { current, currentRow, goTo, step, visit };
}

export type Stepping = ReturnType<typeof useStepping>;
