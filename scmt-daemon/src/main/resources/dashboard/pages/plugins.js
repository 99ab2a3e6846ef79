// What can be installed, and what is.
import {get} from '../api.js';
import {h} from '../dom.js';
import {change, pill, title} from '../parts.js';

const TONES = {installed: 'good', uninstalling: 'busy', available: 'idle'};

export async function pluginsPage(world) {
  const plugins = await get('plugins');
  return [title('Plugins'), h('div.grid.wide', {}, plugins.map(plugin => card(world, plugin)))];
}

function card(world, plugin) {
  const {name, state} = plugin;
  const counts = [['good', plugin.ready, 'ready'], ['busy', plugin.provisioning, 'installing'], ['bad', plugin.failed, 'failed']];
  const wanted = state === 'installed' || state === 'failed';
  const install = {action: 'install-plugin', body: {plugins: [name]}, about: name, main: true, done: `Installing ${name}.`};
  return h('section.card.stack.plugin', {'data-key': name},
    h('div.bar', {}, h('h2', {}, name), pill(TONES[state] ?? 'bad', state)),
    h('div.stack', {},
      h('p', {}, plugin.description),
      plugin.requires.length > 0 && h('p.soft', {}, `Brings ${plugin.requires.join(', ')}.`),
      plugin.problems.map(problem => h('p.soft', {}, problem)),
      wanted && plugin.usage && h('details', {}, h('summary', {}, 'How to use it'), h('pre', {tabindex: 0}, plugin.usage))),
    h('div.bar', {},
      counts.filter(([, number]) => number).map(([tone, number, word]) => pill(tone, `${number} ${word}`)),
      h('div.bar.end', {},
        state === 'available' && change(world, {...install, label: 'Install'}),
        wanted && (state === 'failed' || plugin.failed > 0) && change(world, {...install, label: 'Retry'}),
        wanted && change(world, {
          label: 'Uninstall', action: 'uninstall-plugin', body: {plugins: [name]}, about: name,
          question: `Take ${name} off the master and every node? Its data stays.`, done: `Uninstalling ${name}.`,
        }))));
}
