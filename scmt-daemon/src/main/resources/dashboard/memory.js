// What a page keeps from one refresh to the next. It is forgotten when the user goes to another.

export class Memory {
  #states = new Map();
  #answers = new Map();

  /** An object that the page may change. */
  state(name, first) {
    if (!this.#states.has(name)) this.#states.set(name, first);
    return this.#states.get(name);
  }

  /** Loads once, and again only for another query, or when the answer is older than that many milliseconds. */
  async keep(name, load, {query = null, maxAge = Infinity} = {}) {
    const key = JSON.stringify(query);
    const known = this.#answers.get(name);
    if (known?.key === key && performance.now() - known.time < maxAge) return known.value;
    const value = await load(query);
    this.#answers.set(name, {key, time: performance.now(), value});
    return value;
  }
}
