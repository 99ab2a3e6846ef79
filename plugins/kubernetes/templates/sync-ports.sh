#!/bin/bash
# Passes the port of each LoadBalancer Service, and each node port, from the master to the Service's pods.
# Written by SCMT; edits are overwritten.
set -euo pipefail

services=$(./api /api/v1/services)
ports=$({ echo "$services" && ./api /apis/discovery.k8s.io/v1/endpointslices; } | jq --slurp --raw-output --from-file ports.jq)

# The master's own programs keep their ports, and so does the older of two Services. SCMT's DNS gets port 53 by a rule.
declare -A taken=([tcp/53]=1 [udp/53]=1) served=()
while read -r protocol _ _ _ address rest; do
    # A person's program does not count, or any user could take a Service's clients.
    [[ $address == @(127.*|'[::1]'*) || ($rest =~ uid:([0-9]+) && ${BASH_REMATCH[1]} -ge 1000 && ${BASH_REMATCH[1]} -lt 60000) ]] ||
        taken[$protocol/${address##*:}]=1
done < <(ss --no-header --listening --numeric --extended --tcp --udp)

rules='' refused=''
[[ ! $ports ]] || while read -r service balanced protocol port endpoints; do
    if [[ ${taken[$protocol/$port]-} ]]; then
        refused+="$service $port"$'\n'
        continue
    fi
    taken[$protocol/$port]=1
    [[ $balanced == false ]] || served[$service]=1
    read -r -a targets <<<"$endpoints"
    # Each rule takes its share of what the earlier ones left.
    for ((left = ${#targets[@]}; left > 0; left--)); do
        rules+="$protocol dport $port numgen inc mod $left 0 dnat to ${targets[left - 1]}"$'\n'
    done
done <<<"$ports"

mkdir -p '{{kube_run}}'
printf %s "$refused" >'{{kube_run}}/taken-ports'
nft --file /dev/stdin <<END
table ip scmt_kubernetes_ports
delete table ip scmt_kubernetes_ports
table ip scmt_kubernetes_ports {
    chain services {
        $rules
    }
    chain prerouting { type nat hook prerouting priority -100; {{arrival}} {{own_addresses}} jump services; }
    chain output { type nat hook output priority -100; {{own_addresses}} jump services; }
    chain postrouting { type nat hook postrouting priority 100; oifname "{{SCMT_INTERFACE}}" ct status dnat masquerade; }
}
END

# With the mode Proxy, the nodes leave connections to the master's address alone.
jq -r '.items[] | select(.spec.type == "LoadBalancer" and .spec.loadBalancerClass == null)
    | "\(.metadata.namespace)/\(.metadata.name) \(.status.loadBalancer.ingress[0].ip // "")"' <<<"$services" |
    while read -r service shown; do
        address=${served[$service]:+'{{SCMT_MASTER_IP}}'} ingress=null
        [[ $shown != "$address" ]] || continue
        [[ ! $address ]] || ingress="[{\"ip\": \"$address\", \"ipMode\": \"Proxy\"}]"
        ./api "/api/v1/namespaces/${service%/*}/services/${service#*/}/status" PATCH "{\"status\": {\"loadBalancer\": {\"ingress\": $ingress}}}"
    done
