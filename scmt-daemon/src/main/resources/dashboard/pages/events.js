// What happened.
import {get} from '../api.js';
import {h} from '../dom.js';
import {empty, eventList, title} from '../parts.js';

const SEARCHED = 1000;
const SHOWN = 150;
let filter = '';

export async function eventsPage(world) {
  const words = filter.toLowerCase().split(/\s+/);
  const events = (await get('events', {last: filter ? SEARCHED : SHOWN})).filter(event =>
    words.every(word => `${event.kind} ${event.node ?? event.actor ?? ''} ${event.message}`.toLowerCase().includes(word)));
  const oninput = ({target}) => ((filter = target.value), world.refresh());
  return [
    title('Events', h('input.end', {type: 'search', value: filter, placeholder: 'Filter', 'aria-label': 'Filter the events', oninput})),
    events.length || !filter ? eventList(events.slice(-SHOWN)) : empty(`None of the last ${SEARCHED} events has that.`),
  ];
}
