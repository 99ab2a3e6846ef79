// Picks the page by the address, and keeps it fresh while anyone can see it.
import {get, post, Refusal} from './api.js';
import {busyWith, paintGuarded} from './buttons.js';
import {drawCharts} from './charts.js';
import {followingEnds, h, patch} from './dom.js';
import {Memory} from './memory.js';
import {alertsPage} from './pages/alerts.js';
import {clusterPage} from './pages/cluster.js';
import {eventsPage} from './pages/events.js';
import {jobPage} from './pages/job.js';
import {jobsPage} from './pages/jobs.js';
import {newSweepPage} from './pages/draft.js';
import {networkPage} from './pages/network.js';
import {nodePage} from './pages/node.js';
import {pluginsPage} from './pages/plugins.js';
import {submitPage} from './pages/submit.js';
import {sweepPage} from './pages/sweep.js';
import {usagePage} from './pages/usage.js';
import {empty, pill} from './parts.js';

const PAGES = new Map([
  ['', {label: 'Cluster', show: clusterPage}],
  ['jobs', {label: 'Jobs', show: jobsPage}],
  ['usage', {label: 'Usage', show: usagePage}],
  ['network', {label: 'Network', show: networkPage}],
  ['alerts', {label: 'Alerts', show: alertsPage}],
  ['events', {label: 'Events', show: eventsPage}],
  ['plugins', {label: 'Plugins', show: pluginsPage}],
  ['node', {show: nodePage}],
  ['job', {show: jobPage}],
  ['submit', {show: submitPage}],
  ['sweep', {show: (world, id) => (id ? sweepPage(world, id) : newSweepPage(world))}],
]);
const PAUSE = 2000;
const main = document.getElementById('page');
const offline = document.getElementById('offline');
let me;
let memory = new Memory();
let timer;
let latestTurn = 0;

function top(world, current) {
  const links = [...PAGES].filter(([, page]) => page.label).map(([path, page]) =>
    h('a', {href: `#/${path}`, 'aria-current': path === current && 'page'},
      page.label, path === 'alerts' && world.alerts.length > 0 && pill('bad', String(world.alerts.length))));
  const logOut = ({currentTarget}) => busyWith(currentTarget, () => post('/logout').then(() => location.assign('/login')));
  return [
    h('a.brand', {href: '#/'}, 'SCMT', me.cluster !== 'scmt' && h('span.soft', {}, ` ${me.cluster}`)),
    h('nav', {}, links),
    h('div.who', {}, h('span.soft', {}, `${me.name} (${me.role})`), h('button', {onclick: logOut}, 'Log out')),
  ];
}

async function refresh() {
  const turn = ++latestTurn;
  clearTimeout(timer);
  try {
    const [, path = '', name = ''] = location.hash.split('/');
    const page = PAGES.get(path) ?? PAGES.get('');
    me ??= (await get('identity'))[0];
    const world = {me, refresh, memory, alerts: await get('alerts')};
    const content = await page.show(world, decodeURIComponent(name)).catch(fault => {
      if (fault instanceof Refusal) return [empty(fault.message)];
      throw fault;
    });
    // A slow answer must not paint over a later page.
    if (turn !== latestTurn) return;
    paintGuarded(main, () => followingEnds(main, () => {
      offline.hidden = true;
      patch(document.getElementById('top'), top(world, path));
      patch(main, [content]);
      drawCharts();
    }));
    document.title = `${world.alerts.length ? `(${world.alerts.length}) ` : ''}${page.label ?? main.querySelector('h1')?.textContent ?? 'SCMT'} · ${me.cluster}`;
  } catch (fault) {
    console.warn(fault);
    offline.textContent = `${fault instanceof Refusal ? fault.message : 'The daemon does not answer.'} This page is not current. Trying again.`;
    paintGuarded(main, () => (offline.hidden = false));
  }
  if (turn === latestTurn && !document.hidden) timer = setTimeout(refresh, PAUSE);
}

addEventListener('hashchange', () => {
  memory = new Memory();
  main.replaceChildren();
  main.focus();
  scrollTo(0, 0);
  refresh();
});
addEventListener('resize', drawCharts);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawCharts);
document.addEventListener('visibilitychange', refresh);
document.getElementById('skip').onclick = () => main.focus();
refresh();
