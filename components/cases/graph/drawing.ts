// The graph on a canvas. Only this file and its style sheet know Cytoscape.

import cytoscape, { type Core, type ElementDefinition, type NodeSingular } from 'cytoscape';
import { inSlices } from '@/utils/base/slices';
import type { Point } from '@/utils/evidence/graph/forces';
import { type Layout, layOut } from '@/utils/evidence/graph/layout';
import { type Graph, idOfLink, labelOf, lacksResult, lookOf, nameOf } from '@/utils/evidence/graph/model';
import { readPalette } from './marks';
import { scaleFor, sheetFor } from './sheet';

const MARGIN = 32;
const LARGEST_FIT = 1.25;
const READABLE_ZOOM = 0.7;
const CHARACTER_WIDTH = 6.7;
const ELEMENTS_AT_ONCE = 40;

/** In pixels. Browsers refuse a much larger canvas. */
const LONGEST_SIDE = 8000;

function elementsOf({ nodes, links }: Graph, { places, captions, captionSize }: Layout): ElementDefinition[] {
  return [
    ...nodes.map((node) => {
      const lines = labelOf(node);
      const data = {
        id: node.id,
        name: nameOf(node),
        label: lines.join('\n'),
        width: Math.max(...lines.map(({ length }) => length)) * CHARACTER_WIDTH + 16,
        look: lookOf(node),
        isHollow: lacksResult(node),
        strength: node.role === 'trait' && node.strength,
      };
      return { data, position: { ...(places.get(node.id) as Point) } };
    }),
    ...captions.map(({ text, x, y }) => ({
      data: { id: text, label: text, look: 'caption', size: captionSize },
      position: { x, y },
    })),
    ...links.map((link) => ({ data: { id: idOfLink(link), ...link } })),
  ];
}

/** All that a layout depends on. */
const structureOf = ({ nodes, links }: Graph) =>
  JSON.stringify([nodes.map((node) => [node.id, lacksResult(node)]), links.map(idOfLink)]);

export class Drawing {
  private readonly cy: Core;
  /** The present layout and the one before, so that hiding the weak links again puts every node back. */
  private laidOut: { structure: string; layout: Layout }[] = [];
  private scale = 1;
  /** The structure that was last drawn to the end. */
  private fitted?: string;
  /** Until the user moves the view, it keeps the whole graph in sight. */
  private isMoved = false;
  private size?: string;

  constructor(container: HTMLElement, onChoose: (id?: string) => void) {
    this.cy = cytoscape({
      container,
      style: sheetFor(readPalette(), this.scale),
      minZoom: 0.02,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.cy.on('tap', ({ target }) => onChoose(target === this.cy ? undefined : target.id()));
    // From afar no label is drawn, and a long one is always shortened.
    this.cy.on('mouseover', 'node', ({ target }) => container.setAttribute('title', target.data('name')));
    this.cy.on('mouseout', 'node', () => container.removeAttribute('title'));
    this.cy.on('dragpan scrollzoom pinchzoom drag', () => {
      this.isMoved = true;
    });
    this.cy.on('dragfree', 'node', ({ target }) =>
      this.laidOut[0]?.layout.places.set(target.id(), { ...target.position() }),
    );
    this.cy.on('resize', () => this.followSize());
  }

  /** Cytoscape reports a resize whenever an attribute of its container changes, as the title does under the pointer. */
  private followSize() {
    const size = `${this.cy.width()} ${this.cy.height()}`;
    if (size === this.size) return;
    this.size = size;
    if (this.isMoved) this.keepChosenInSight();
    else this.fit();
  }

  /** Changes only what differs from the last graph, so a verdict moves nothing. */
  async show(graph: Graph, signal: AbortSignal) {
    const structure = structureOf(graph);
    const [present] = this.laidOut;
    const layout =
      this.laidOut.find((each) => each.structure === structure)?.layout ??
      (await inSlices(layOut(graph, present?.layout), signal));
    if (layout !== present?.layout) {
      this.laidOut = [{ structure, layout }, ...this.laidOut.slice(0, 1)];
      if (this.isMoved) this.holdStill(layout);
    }
    if (this.scale !== scaleFor(graph.nodes.length)) {
      this.scale = scaleFor(graph.nodes.length);
      this.restyle();
    }
    await inSlices(this.replaceElements(elementsOf(graph, layout)), signal);
    if (!this.isMoved && this.fitted !== structure) this.fit();
    this.fitted = structure;
  }

  private *replaceElements(elements: ElementDefinition[]) {
    const wanted = new Set(elements.map(({ data }) => data.id));
    this.cy.remove(this.cy.elements().filter((element) => !wanted.has(element.id())));
    for (let at = 0; at < elements.length; at += ELEMENTS_AT_ONCE) {
      const batch = elements.slice(at, at + ELEMENTS_AT_ONCE);
      const fresh = batch.filter((element) => !this.update(element));
      // Measuring them now spares the next frame that work.
      this.cy.add(fresh).boundingBox();
      yield;
    }
  }

  /** Gives whether the element was there. */
  private update({ data, position }: ElementDefinition) {
    const element = this.cy.getElementById(data.id as string);
    if (element.empty()) return false;
    if (Object.entries(data).some(([name, value]) => element.data(name) !== value)) element.data(data);
    if (position && (position.x !== element.position('x') || position.y !== element.position('y')))
      element.position(position);
    return true;
  }

  /** Pans so that the chosen node, or else the one nearest the middle, stays where it is on the screen. */
  private holdStill({ places }: Layout) {
    const { x1, y1, w, h } = this.cy.extent();
    const distance = (node: NodeSingular) =>
      node.hasClass('chosen') ? -1 : Math.hypot(node.position('x') - x1 - w / 2, node.position('y') - y1 - h / 2);
    const staying = this.cy.nodes().filter((node) => places.has(node.id()));
    if (staying.empty()) return;
    const anchor = staying.min(distance).ele as NodeSingular;
    const [from, to] = [anchor.position(), places.get(anchor.id()) as Point];
    this.cy.panBy({ x: (from.x - to.x) * this.cy.zoom(), y: (from.y - to.y) * this.cy.zoom() });
    // The others follow in later tasks, and until then a resize must not find this one out of sight.
    anchor.position({ ...to });
  }

  private keepChosenInSight() {
    const chosen = this.cy.nodes('.chosen');
    if (chosen.empty()) return;
    const { x, y } = chosen.first().renderedPosition();
    if (x < 0 || y < 0 || x > this.cy.width() || y > this.cy.height()) this.cy.center(chosen);
  }

  fit() {
    this.isMoved = false;
    this.cy.fit(undefined, MARGIN);
    if (this.cy.zoom() > LARGEST_FIT) this.cy.zoom(LARGEST_FIT).center();
  }

  zoomBy(factor: number) {
    this.isMoved = true;
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
  }

  /** Marks the node, and brings it near enough to read. */
  choose(id?: string) {
    const node = this.cy.getElementById(id ?? '');
    if (node.hasClass('chosen')) return void node.connectedEdges().addClass('chosen');
    this.cy.elements('.chosen').removeClass('chosen');
    if (node.empty()) return;
    node.union(node.connectedEdges()).addClass('chosen');
    if (this.cy.zoom() >= READABLE_ZOOM) return this.keepChosenInSight();
    this.isMoved = true;
    // The evidence has just taken its room, which Cytoscape would notice only later.
    this.cy.resize().zoom(1).center(node);
  }

  markFound(ids: Set<string>) {
    // Cytoscape styles again each node that it is told of, changed or not.
    const changed = this.cy.nodes().filter((node) => node.hasClass('found') !== ids.has(node.id()));
    changed.toggleClass('found');
  }

  restyle() {
    this.cy.style(sheetFor(readPalette(), this.scale));
  }

  /** The whole graph with every label, and without the marks of a click or a search. */
  async toImage(scale: number) {
    const { w, h } = this.cy.elements().boundingBox();
    const [chosen, found] = [this.cy.elements('.chosen'), this.cy.nodes('.found')];
    // Not `classes()`, after which Cytoscape's elements all share one set of classes.
    this.cy.elements().removeClass('chosen found').addClass('pictured');
    const image = this.cy.png({
      output: 'blob-promise',
      full: true,
      scale: Math.min(scale, LONGEST_SIDE / Math.max(w, h) / devicePixelRatio),
    });
    this.cy.elements().removeClass('pictured');
    chosen.addClass('chosen');
    found.addClass('found');
    return createImageBitmap(await image);
  }

  destroy() {
    this.cy.destroy();
  }
}
