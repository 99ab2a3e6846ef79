// What can be installed, and what is.
import {get, getSlowly} from '../api.js';
import {change} from '../buttons.js';
import {h} from '../dom.js';
import {pill, title} from '../parts.js';
import {prose} from '../prose.js';

const TONES = {installed: 'good', installing: 'busy', uninstalling: 'busy', available: 'idle'};

export async function pluginsPage(world) {
  const plugins = await get('plugins');
  return [title('Plugins'), h('div.grid.wide', {}, plugins.map(plugin => card(world, plugin)))];
}

function card(world, plugin) {
  const {name, state} = plugin;
  const counts = [['good', plugin.ready, 'ready'], ['busy', plugin.provisioning, 'installing'], ['bad', plugin.failed, 'failed']];
  const wanted = ['installing', 'installed', 'failed'].includes(state);
  const tone = state === 'installed' ? counts.findLast(([, number]) => number)?.[0] ?? 'good' : TONES[state] ?? 'bad';
  const install = {action: 'install-plugin', body: {plugins: [name]}, about: name, main: true, done: `Installing ${name}.`};
  return h('section.card.stack.plugin', {'data-key': name},
    h('div.bar', {}, h('h2', {}, name), pill(tone, state)),
    h('div.stack', {},
      h('p', {}, plugin.description),
      plugin.requires.length > 0 && h('p.soft', {}, `Brings ${plugin.requires.join(', ')}.`),
      plugin.problems.map(problem => h('p.soft', {}, prose(problem))),
      plugin.failed > 0 && h('a', {href: '#/'}, 'See where it has failed'),
      wanted && plugin.usage && h('details', {}, h('summary', {}, 'How to use it'), h('pre', {tabindex: 0}, plugin.usage))),
    h('div.bar', {},
      counts.filter(([, number]) => number).map(([colour, number, word]) => pill(colour, `${number} ${word}`)),
      h('div.bar.end', {},
        state === 'available' && change(world, {...install, label: 'Install'}),
        wanted && (state === 'failed' || plugin.failed > 0) && change(world, {...install, label: 'Retry'}),
        wanted && change(world, {
          label: 'Uninstall', action: 'uninstall-plugin', body: {plugins: [name]}, about: name,
          question: () => uninstallQuestion(name), done: `Uninstalling ${name}.`,
        }))));
}

async function uninstallQuestion(name) {
  const [{jobs, data}] = await getSlowly('plan-uninstall', {plugins: name});
  const lines = [
    `Remove ${name} from the master and every node?`,
    jobs.length > 0 && `This ends ${jobs.join(', ')}.`,
    ...data,
    `Its settings and ${data.length ? 'other ' : ''}data stay.`,
  ];
  return {text: lines.filter(Boolean).join('\n\n'), more: {endJobs: jobs.length > 0}};
}
