// Long lists, which the daemon searches and returns a page at a time.
import {get} from './api.js';
import {h} from './dom.js';

const PAGE = 30;
/** A search of the past reads all of it, which takes a board a while. */
const SEARCH_AGAIN = 15000;

/** The search box and the switch "Mine". The query holds for every list on the page. */
export function searchBar(world, what, {mine = world.me.role !== 'viewer'} = {}) {
  const query = world.memory.state('search', {search: '', mine: false});
  const oninput = ({target}) => {
    clearTimeout(target.typing);
    target.typing = setTimeout(() => ((query.search = target.value), world.refresh()), 250);
  };
  const toggle = () => ((query.mine = !query.mine), world.refresh());
  const bar = h('div.bar.end', {'data-key': 'search'},
    h('input', {type: 'search', name: 'search', value: query.search, maxlength: 200, placeholder: 'Search', 'aria-label': `Search the ${what}`, oninput}),
    mine && h('button', {'aria-pressed': String(query.mine), onclick: toggle}, 'Mine'));
  return {bar, query: {...query}, narrowed: query.mine || query.search.trim() !== ''};
}

/**
 * One page of a find action's items, with the buttons that turn it. Later pages of history do not refresh while they are read.
 * The first one is loaded at once when the option news changes.
 */
export async function pageOf(world, action, query, options) {
  const {about, past = false, size = PAGE, news = null} = options;
  const place = world.memory.state(`${action} ${JSON.stringify(query)}`, {skip: 0});
  const {skip} = place;
  const maxAge = !past ? 0 : skip > 0 ? Infinity : query.search || query.mine ? SEARCH_AGAIN : 0;
  const asked = {...query, skip, limit: size + 1};
  const found = await world.memory.keep(action, () => get(action, asked), {query: [asked, skip === 0 && news], maxAge});
  if (skip > 0 && !found.length) {
    place.skip = Math.max(0, skip - size);
    return pageOf(world, action, query, options);
  }
  const items = found.slice(0, size);
  const turn = (label, to, possible) =>
    h('button', {disabled: !possible && '', 'aria-label': `${label} ${about}`, onclick: () => ((place.skip = to), world.refresh())}, label);
  const pager = (skip > 0 || found.length > size) && h('div.bar', {'data-key': `pager ${action}`},
    turn('Previous', skip - size, skip > 0), turn('Next', skip + size, found.length > size),
    h('span.soft', {}, `${skip + 1} to ${skip + items.length}`));
  return {items, pager};
}
