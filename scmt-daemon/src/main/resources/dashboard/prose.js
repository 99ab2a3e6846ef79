// The daemon's messages name commands. Where a page does the same, the command becomes a link to it.
import {h} from './dom.js';

/** Links only, since a message may quote a node or a user, and must never offer a change. */
const PAGES = [
  ['log ([\\w-]+)', name => [`node/${name}`, `the steps of ${name}`]],
  ['retry ([\\w-]+)(?!:)', name => [`node/${name}`, `retry on the page of ${name}`]],
  ['approve(?: (?:\\w\\w:){5}\\w\\w)?', () => ['', 'approve it on the cluster’s page']],
  ['nodes', () => ['', 'the nodes']],
  ['clusters', () => ['', 'the clusters']],
  ['jobs (\\d+)', id => [`job/${id}`, `job ${id}`]],
  ['jobs|sweep list|queue', () => ['jobs', 'the jobs']],
  ['sweep resume (\\d+)', id => [`sweep/${id}`, `Resume on the page of sweep ${id}`]],
  ['sweep (?:wait|failed) (\\d+)', id => [`sweep/${id}`, `sweep ${id}`]],
  ['plugins|install-plugin [\\w-]+', () => ['plugins', 'the plugins']],
  ['alerts(?: rules)?', () => ['alerts', 'the alerts']],
  ['events', () => ['events', 'the events']],
].map(([pattern, page]) => [`(?:run )?'?(?:sudo )?scmt (?:${pattern})(?=['.,;]|$)'?`, page]);
const ANY = new RegExp(PAGES.map(([pattern]) => pattern).join('|'), 'gm');

/** The text as children for an element. */
export function prose(text) {
  const parts = [];
  let end = 0;
  for (const {0: command, index} of text.matchAll(ANY)) {
    const [[path, label]] = PAGES.flatMap(([pattern, page]) => {
      const match = command.match(`^${pattern}$`);
      return match ? [page(match[1])] : [];
    });
    parts.push(text.slice(end, index), h('a', {href: `#/${path}`, title: command}, label));
    end = index + command.length;
  }
  return [...parts, text.slice(end)];
}
