// What happened, in the cluster or on one node.
import {h} from '../dom.js';
import {pageOf, searchBar} from '../lists.js';
import {empty, eventList, title} from '../parts.js';

export async function eventsPage(world, node) {
  const {bar, query, narrowed} = searchBar(world, 'events');
  const {items, pager} = await pageOf(world, 'find-events', {...query, node: node || null}, {about: 'events', past: true, size: 50});
  return [
    title(node ? `Events of ${node}` : 'Events', node && h('a', {href: '#/events'}, 'All events'), bar),
    items.length ? eventList(items) : empty(narrowed ? 'No event matches.' : 'No events are recorded.'),
    pager,
  ];
}
