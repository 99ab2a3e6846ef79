-- Written by SCMT; edits are overwritten. Puts plain jobs under the limits and the order of SCMT's queues.

-- A job waits for its turn by a begin time that is a year late. Unlike a hold, that leaves Slurm to judge its
-- dependencies, its array's limit and its owner's holds.
local POSTPONED = 365 * 86400
local FAR_OFF = 30 * 86400
local UNSET = 4294967294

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

-- The daemon keeps that file while jobs compete. The file goes with the daemon, so that Slurm then works alone.
local function postpone(job)
    local now = os.time()
    if first_line('/run/scmtd/jobs-take-turns') or job.begin_time > now + FAR_OFF then
        job.begin_time = math.max(job.begin_time, now) + POSTPONED
    end
end

function slurm_job_submit(job)
    wake_daemon()
    -- What squeue does not show.
    job.admin_comment = string.format('max-nodes=%d exclude=%s', job.max_nodes ~= UNSET and job.max_nodes or 0, job.exc_nodes or '')
    if is_scmts(job.name) then
        -- Only root can release this hold, and the daemon releases only what it has submitted.
        job.priority = 0
        return slurm.SUCCESS
    end

    local default, longest, cores = limits()
    if job.time_limit == UNSET and default > 0 then
        job.time_limit = default
    elseif job.time_limit ~= UNSET and longest > 0 and (job.time_limit > longest or job.time_limit == 0) then
        slurm.log_user('A job may run for at most %d minutes here. See: scmt queue', longest)
        return slurm.ESLURM_INVALID_TIME_LIMIT
    end
    if cores > 0 and job.min_cpus ~= UNSET and job.min_cpus > cores then
        slurm.log_user('One user may have at most %d cores here. See: scmt queue', cores)
        return slurm.ERROR
    end

    if job.script and job.work_dir and job.environment then
        job.environment.SCMT_JOB_FOLDER = job.work_dir
    end
    postpone(job)
    return slurm.SUCCESS
end

function slurm_job_modify(change, job, _, uid)
    if uid == 0 then return slurm.SUCCESS end
    if is_scmts(change.name) or is_scmts(job.name) then return slurm.ERROR end
    if change.begin_time ~= 0 then postpone(change) end
    wake_daemon()
    return slurm.SUCCESS
end
