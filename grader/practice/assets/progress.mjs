// What the student has done, kept in the browser, and what they had best do next.
import { EXERCISES, PROGRAMS } from './course.mjs';

/**
 * @typedef {import('./course.mjs').Program} Program
 * @typedef {import('./course.mjs').Exercise} Exercise
 * @typedef {object} Saved
 * @property {Record<string, 'tried' | 'solved'>} states by the program's id
 * @property {Record<string, string[][]>} drafts likewise
 * @property {Record<string, string[]>} beliefs the programs in which each has shown since it was last passed
 */

const STORAGE_KEY = 'loopgrade-practice-1';

export class Progress {
  constructor() {
    /** @type {Saved} */
    this.saved = { states: {}, drafts: {}, beliefs: {} };
    this.isKept = true;
    this.change(() => {});
  }

  /** Reads before it writes, since another tab may have moved on. */
  change(/** @type {(saved: Saved) => void} */ edit) {
    try {
      if (this.isKept) Object.assign(this.saved, JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'));
    } catch {
      // Storage is forbidden, as in some LMS frames, or damaged. Writing tells which.
    }
    edit(this.saved);
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.saved));
    } catch {
      this.isKept = false;
    }
  }

  /** Other sites on the same host keep theirs. */
  forget() {
    this.change(({ states, drafts, beliefs }) => {
      for (const { id } of PROGRAMS) {
        delete states[id];
        delete drafts[id];
        for (const belief in beliefs) beliefs[belief] = beliefs[belief].filter((each) => each !== id);
      }
    });
  }

  /** @type {(program: Program, draft: string[][]) => void} */
  keepDraft(program, draft) {
    this.change(({ drafts }) => (drafts[program.id] = draft));
  }

  /** A belief is passed by getting a program that tests it right at the first try. */
  recordSuccess(/** @type {Program} */ program) {
    this.change(({ states, beliefs }) => {
      if (!states[program.id]) program.tests.forEach((belief) => delete beliefs[belief]);
      states[program.id] = 'solved';
    });
  }

  /** @type {(program: Program, beliefs: string[]) => void} */
  recordTry(program, shown) {
    this.change(({ states, beliefs }) => {
      states[program.id] ??= 'tried';
      for (const belief of shown) beliefs[belief] = [...new Set(beliefs[belief]).add(program.id)];
    });
  }

  stateOf(/** @type {Exercise} */ exercise) {
    const states = exercise.programs.map((program) => this.saved.states[program.id]);
    return states.includes('solved') ? 'solved' : states.includes('tried') ? 'tried' : 'new';
  }

  /** The beliefs that mistakes point to, the commonest first, each with an untried program that tests it. */
  beliefs() {
    const here = new Set(PROGRAMS.map((program) => program.id));
    return Object.entries(this.saved.beliefs)
      .map(([id, programs]) => ({
        id,
        count: programs.filter((program) => here.has(program)).length,
        test: PROGRAMS.find((program) => program.tests.includes(id) && !this.saved.states[program.id]),
      }))
      .filter((belief) => belief.count > 0)
      .sort((a, b) => b.count - a.count);
  }

  /** The first variant that is not solved. */
  programOf(/** @type {Exercise} */ { programs }) {
    return programs.find((program) => this.saved.states[program.id] !== 'solved') ?? programs[0];
  }

  /**
   * A test of a belief; else the next exercise that is not solved; else nothing.
   * @param {Exercise} [after]
   * @returns {{program: Program, belief?: string} | undefined}
   */
  suggest(after) {
    const belief = this.beliefs().find(({ test }) => test);
    if (belief?.test) return { program: belief.test, belief: belief.id };
    const start = after ? EXERCISES.indexOf(after) + 1 : 0;
    const next = [...EXERCISES.slice(start), ...EXERCISES.slice(0, start)]
      .find((exercise) => exercise !== after && this.stateOf(exercise) !== 'solved');
    return next && { program: this.programOf(next) };
  }
}
