-- Written by SCMT; edits are overwritten. Puts plain jobs under the limits and the order of SCMT's queues.

-- A job waits for its turn by a begin time that is a year late. Unlike a hold, that leaves Slurm to judge its
-- dependencies, its array's limit and its owner's holds.
local POSTPONED = 365 * 86400
local FAR_OFF = 30 * 86400
local UNSET = 4294967294
-- Below slurm.conf's MaxJobCount, which leaves room for SCMT's own.
local MOST_OF_USER, MOST_IN_ALL = 5000, 20000

local function is_scmts(name)
    return name ~= nil and (name:find('^scmt%-job%-') or name:find('^scmt%-sweep%-')) ~= nil
end

local function first_line(path)
    local file = io.open(path)
    if not file then return nil end
    local line = file:read() or ''
    file:close()
    return line
end

-- The default queue's: minutes, minutes and cores, with 0 for no limit.
local function limits()
    local default, longest, cores = (first_line('/var/lib/slurm/slurmctld/scmt-limits') or ''):match('(%d+) (%d+) (%d+)')
    return tonumber(default or 0), tonumber(longest or 0), tonumber(cores or 0)
end

local function wake_daemon()
    local file = io.open('/var/lib/slurm/slurmctld/scmt-submitted', 'w')
    if file then file:close() end
end

local function array_size(indices)
    local size = 0
    for range in (indices or '0'):match('^[^%%]*'):gmatch('[^,]+') do
        local first, last, step = range:match('(%d+)%-(%d+):?(%d*)')
        size = size + (first and math.floor((last - first) / math.max(1, tonumber(step) or 1)) + 1 or 1)
    end
    return size
end

-- Slurm counts a job until five minutes after its end. It renews its list at most once a second, so we count on from there.
-- The list points into Slurm's memory, and is safe to read only in the call for which it was made.
local counted, counts = nil, {all = 0}
local function count_jobs()
    if counted == slurm.jobs then return end
    counted, counts = slurm.jobs, {all = 0}
    for _, job in pairs(counted) do
        local tasks = math.max(1, job.array_task_cnt or 1)
        counts.all, counts[job.user_id] = counts.all + tasks, (counts[job.user_id] or 0) + tasks
    end
end

local function take_room(job)
    local tasks = array_size(job.array_inx)
    local all, own = counts.all + tasks, (counts[job.user_id] or 0) + tasks
    if own > MOST_OF_USER or all > MOST_IN_ALL then return false end
    counts.all, counts[job.user_id] = all, own
    return true
end

-- The daemon keeps that file while jobs compete. The file goes with the daemon, so that Slurm then works alone.
local function postpone(job)
    local now = os.time()
    if first_line('/run/scmtd/jobs-take-turns') or job.begin_time > now + FAR_OFF then
        job.begin_time = math.max(job.begin_time, now) + POSTPONED
    end
end

function slurm_job_submit(job)
    count_jobs()
    wake_daemon()
    -- What squeue does not show.
    job.admin_comment = string.format('min-nodes=%d max-nodes=%d node-memory=%d exclude=%s',
        job.min_nodes ~= UNSET and job.min_nodes or 0, job.max_nodes ~= UNSET and job.max_nodes or 0,
        job.min_mem_per_node or 0, job.exc_nodes or '')
    if is_scmts(job.name) then
        -- The daemon releases only what it has submitted, and nobody else may change such a job.
        job.priority = 0
        return job.array_inx and slurm.ERROR or slurm.SUCCESS
    end

    local default, longest, cores = limits()
    if job.time_limit == UNSET and default > 0 then
        job.time_limit = default
    elseif job.time_limit ~= UNSET and longest > 0 and (job.time_limit > longest or job.time_limit == 0) then
        slurm.log_user('A job may run for at most %d minutes here. See: scmt queue', longest)
        return slurm.ESLURM_INVALID_TIME_LIMIT
    end
    if cores > 0 and (job.shared == 0 or (job.min_cpus ~= UNSET and job.min_cpus > cores)) then
        slurm.log_user('One user may have at most %d cores here, and no whole nodes by --exclusive. See: scmt queue', cores)
        return slurm.ERROR
    end
    if not take_room(job) then
        slurm.log_user('Slurm holds at most %d jobs of one user, and %d in all. Wait for some, or use: scmt sweep run', MOST_OF_USER, MOST_IN_ALL)
        return slurm.ERROR
    end

    if job.script and job.work_dir and job.environment then
        job.environment.SCMT_JOB_FOLDER = job.work_dir
    end
    postpone(job)
    return slurm.SUCCESS
end

function slurm_job_modify(change, job, _, uid)
    count_jobs()
    if uid == 0 then return slurm.SUCCESS end
    if is_scmts(change.name) or is_scmts(job.name) then return slurm.ERROR end
    if change.begin_time ~= 0 then postpone(change) end
    wake_daemon()
    return slurm.SUCCESS
end
