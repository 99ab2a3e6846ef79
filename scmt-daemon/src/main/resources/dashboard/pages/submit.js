// The form that submits a job, here or to a cluster that this one observes.
import {post, relay} from '../api.js';
import {h} from '../dom.js';
import {choice, choices, field, runAs, sending, text} from '../forms.js';
import {empty, title} from '../parts.js';

const COUNTS = ['tasks', 'nodes', 'cpusPerTask'];

export async function submitPage(world) {
  if (world.me.role === 'viewer') return [title('Submit a job'), empty('A viewer cannot submit jobs.')];
  const {queues, clusters, users} = await choices(world);
  const [here] = clusters;
  const elsewhere = (document.querySelector('[name=cluster]')?.value ?? here) !== here;
  const count = (name, placeholder) => h('input', {name, type: 'number', min: 1, placeholder});
  return [
    title('Submit a job'),
    h('form.card.stack.form', {onsubmit: sending(data => submit(data, here))},
      field('Command', h('textarea', {name: 'command', rows: 3, required: true, spellcheck: 'false', autocapitalize: 'off', placeholder: './simulate --years 10'}),
        'Bash runs it once. Use srun or mpirun in it to start the tasks. A script’s #SBATCH lines fill in what you leave empty.'),
      field('Folder', text('directory', {placeholder: 'Your home'}), 'The nodes see only what is under /cluster.'),
      h('div.grid.figures', {},
        clusters.length > 1 && field('Cluster', choice('cluster', clusters, {oninput: world.refresh})),
        field('Queue', elsewhere ? text('queue', {placeholder: 'default'}) : choice('queue', queues)),
        runAs(users),
        field('Tasks', count('tasks', '1')),
        field('Cores per task', count('cpusPerTask', '1')),
        field('Nodes', count('nodes', 'Any')),
        field('Time limit', text('time', {placeholder: 'As 10m or 2h'})),
        field('Memory', text('mem', {placeholder: 'Per node, as 2G'})),
        field('Only on', text('on', {placeholder: 'As @group'})),
        field('After jobs', text('after', {placeholder: 'As 7, 8', pattern: '[0-9, ]*'}))),
      field('Description', h('input', {name: 'description', maxlength: 200})),
      field('Mail at the end', h('input', {name: 'mail', type: 'email', autocomplete: 'email'})),
      h('div', {}, h('button.main', {'data-order': 'submit'}, 'Submit'))),
  ];
}

async function submit(data, here) {
  const given = [...data].filter(([name, value]) => value && !(name === 'queue' && value === 'default'));
  const {command, after = '', cluster = here, ...rest} = Object.fromEntries(given.map(([name, value]) => [name, COUNTS.includes(name) ? Number(value) : value]));
  const request = {...rest, words: [command], after: (after.match(/\d+/g) ?? []).map(Number)};
  const [job] = await (cluster === here ? post('/api/v1/submit', request) : relay(cluster, 'submit', request));
  location.hash = `#/job/${encodeURIComponent(cluster === here ? job.id : `${cluster}/${job.id}`)}`;
}
