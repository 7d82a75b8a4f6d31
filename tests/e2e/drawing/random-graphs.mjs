// Seeded random requests, and random edits to what they drew.
const TYPES = ["layered", "tree", "mindmap", "network", "grid"];
const DIRECTIONS = ["TB", "LR", "BT", "RL"];
const SHAPES = ["rectangle", "rectangle", "rectangle", "ellipse", "diamond", "text"];
const COLORS = [undefined, undefined, "red", "teal", "#123456", "#fafad2"];
const WORDS = ["a", "to", "Plan", "review", "well-known", "AVATAR", "Überprüfung", "知识库", "ссылок", "internationalisation"];

export class RandomGraph {
  #state;
  #made = 0;

  constructor(seed) {
    this.#state = seed * 2654435761 + 1;
    this.frames = Array.from({ length: this.below(3) ? 0 : 1 + this.below(3) }, (_, i) => ({ id: `f${i}`, label: this.words(2) }));
    this.nodes = Array.from({ length: 2 + this.below(14) }, () => this.newNode());
    this.edges = this.nodes.slice(1).flatMap((node, i) => (this.below(8) ? [this.newEdge(this.nodes[this.below(i + 1)], node)] : []));
    for (let extra = this.below(5); extra > 0; extra--) this.edges.push(this.newEdge(this.pick(this.nodes), this.pick(this.nodes)));
    this.layout = { type: TYPES[seed % 5], direction: DIRECTIONS[Math.floor(seed / 5) % 4], spacing: this.pick(["normal", "compact", "wide"]) };
    this.style = this.pick(["sketch", "sketch", "clean"]);
  }

  below(bound) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  pick = (items) => items[this.below(items.length)];
  words = (most) => Array.from({ length: 1 + this.below(most) }, () => this.pick(WORDS)).join(" ");

  newNode() {
    const frame = this.frames.length && this.below(2) ? this.pick(this.frames).id : undefined;
    const label = this.words(this.below(5) ? 3 : 10);
    return { id: `n${this.#made++}`, label, shape: this.pick(SHAPES), color: this.pick(COLORS), frame };
  }

  newEdge(from, to) {
    const label = this.below(3) ? undefined : this.words(this.below(5) ? 2 : 6);
    const arrow = this.pick(["end", "end", "both", "none"]);
    return { id: `e${this.#made++}`, from: from.id, to: to.id, label, arrow, line: this.pick(["solid", "dashed"]) };
  }

  // Adds edges that end on a frame.
  linkFrames() {
    if (!this.frames.length) this.frames.push({ id: "f0", label: this.words(2) });
    for (const frame of this.frames) {
      const ends = [frame, this.pick([...this.nodes, ...this.frames].filter((item) => item.frame !== frame.id))];
      this.edges.push(this.newEdge(...(this.below(2) ? ends : ends.reverse())));
    }
    return this;
  }

  request() {
    const { nodes, edges, frames, layout, style } = this;
    return structuredClone({ nodes, edges, frames, layout, style });
  }

  // Each of these changes the graph, and gives the arguments that make a drawing follow.
  add() {
    const nodes = Array.from({ length: 1 + this.below(3) }, () => this.newNode());
    const edges = nodes.map((node) => this.newEdge(this.pick(this.nodes), node));
    edges.push(this.newEdge(this.pick(this.nodes), this.pick(this.nodes)));
    this.nodes.push(...nodes);
    this.edges.push(...edges);
    return structuredClone({ nodes, edges });
  }

  update() {
    const [node, edge] = [this.pick(this.nodes), this.pick(this.edges)];
    const nodeChange = this.pick([{ label: this.words(8) }, { shape: this.pick(SHAPES) }, { color: "violet" }, { width: 260 }]);
    const to = this.pick(this.nodes);
    const edgeChange = this.pick([{ label: this.words(4) }, { to: to.frame === edge.from ? edge.to : to.id }, { line: "dotted" }]);
    Object.assign(node, nodeChange);
    Object.assign(edge, edgeChange);
    return { nodes: [{ id: node.id, ...nodeChange }], edges: [{ id: edge.id, ...edgeChange }] };
  }

  remove() {
    const ids = [this.pick(this.nodes).id, this.pick(this.edges).id];
    this.nodes = this.nodes.filter((node) => !ids.includes(node.id));
    this.edges = this.edges.filter((edge) => ![edge.id, edge.from, edge.to].some((id) => ids.includes(id)));
    return { ids };
  }
}
