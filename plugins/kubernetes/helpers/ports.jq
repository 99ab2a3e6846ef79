# From the list of Services and that of EndpointSlices, a line for each port that the master should pass on:
# the Service, whether it is the port of a load balancer, the protocol, the port, and the ready endpoints.
.[1].items as $slices
| .[0].items | sort_by(.metadata.creationTimestamp)[]
| .metadata as $service
| (.spec.type == "LoadBalancer" and .spec.loadBalancerClass == null) as $balanced
| .spec.ports[]?
| select(.protocol != "SCTP")
| .name as $name
| [ $slices[]
    | select(.addressType == "IPv4" and .metadata.namespace == $service.namespace)
    | select(.metadata.labels["kubernetes.io/service-name"] == $service.name)
    | (.ports[]? | select((.name // "") == ($name // "")).port // empty) as $target
    | .endpoints[]? | select(.conditions.ready != false)
    | "\(.addresses[0]):\($target)"
  ] as $endpoints
| (select($balanced) | [true, .protocol, .port]), (select(.nodePort) | [false, .protocol, .nodePort])
| ["\($service.namespace)/\($service.name)"] + map(tostring | ascii_downcase) + $endpoints
| join(" ")
