faults:
  - id: k8s_networkpolicy_deny
    category: forwarding_encapsulation_policy
    about: A policy lets nothing in to an application's pods.
    where: {s: k8s_service}
    choose: {policy: [baseline, $s.name-ingress, restrict-$s.name]}
    make:
      at: $s.node
      edit: &workloads /etc/kubernetes/workloads.yaml
      add:
        - "---"
        - "apiVersion: networking.k8s.io/v1"
        - "kind: NetworkPolicy"
        - "metadata: {name: $policy}"
        - "spec: {podSelector: {matchLabels: {app: $s.name}}, policyTypes: [Ingress]}"
    breaks: &served {at: $s.user, http: $s.url, within: 1}
    truth: k8s/NetworkPolicy/default/$policy

  - id: k8s_clusterip_routing_broken
    category: service_networking
    about: One worker drops traffic to cluster addresses before it is translated.
    where: {w: k8s_worker, s: k8s_service}
    make:
      at: $w.node
      run: |
        nft 'table ip raw {
          chain prerouting { type filter hook prerouting priority raw; ip daddr 10.96.0.0/16 counter drop; }
          chain output { type filter hook output priority raw; ip daddr 10.96.0.0/16 counter drop; }
        }'
      undo: nft delete table ip raw
    breaks: {at: $w.node, http: "http://$s.cluster_ip/", within: 1}
    truth: node/$w.node

  - id: k8s_coredns_isolated
    category: addressing_neighbor_naming
    about: One worker drops traffic to port 53, so its pods cannot reach CoreDNS.
    where: {w: k8s_worker}
    make:
      at: $w.node
      run: for chain in output forward; do nft add rule inet filter $chain meta l4proto '{ tcp, udp }' th dport 53 counter drop; done
    breaks: {at: $w.node, command: $w.lookup, says: $w.node gets an answer from CoreDNS, within: 1}
    truth: node/$w.node

  - id: k8s_coredns_forward_loop
    category: management_orchestration_plane
    about: CoreDNS forwards to itself, notices, and exits again and again.
    where: {w: k8s_worker}
    make: {at: $w.controller, edit: *workloads, replace: "forward . 192.0.2.53", by: "forward . 127.0.0.1"}
    breaks: {at: $w.node, command: $w.lookup, says: $w.node gets an answer from CoreDNS, within: 1}
    truth: node/$w.controller

  - id: k8s_worker_apiserver_partition
    category: management_orchestration_plane
    about: A worker cannot reach the API server.
    where: {w: k8s_worker}
    make: {at: $w.node, run: nft add rule inet filter output tcp dport 6443 counter drop}
    breaks:
      at: $w.controller
      command: state=$(kubectl get node $w.node --no-headers); echo $state; echo $state | grep -qw Ready
      says: Kubernetes holds $w.node to be ready
      within: 20
    patience: 40
    truth: node/$w.node

  - id: k8s_service_target_port_mismatch
    category: service_networking
    about: A service points at a port that its pods do not listen on.
    where: {s: k8s_service}
    choose: {port: [80, 8000, 8081]}
    make: {at: $s.node, edit: *workloads, after: "clusterIP: $s.cluster_ip", replace: "targetPort: 8080", by: "targetPort: $port"}
    breaks: *served
    truth: node/$s.node

  - id: k8s_service_selector_mismatch
    category: service_networking
    about: A service selects no pod.
    where: {s: k8s_service}
    choose: {suffix: [-v2, -web, s]}
    make: {at: $s.node, edit: *workloads, after: "clusterIP: $s.cluster_ip", replace: "app: $s.name", by: "app: ${s.name}$suffix"}
    breaks: *served
    truth: node/$s.node

  - id: k8s_deployment_replicas_zero
    category: management_orchestration_plane
    about: An application is scaled to nothing.
    where: {s: k8s_service}
    make: {at: $s.node, edit: *workloads, after: "name: $s.name", replace: "replicas: 2", by: "replicas: 0"}
    breaks: *served
    truth: node/$s.node

  - id: k8s_readiness_probe_misconfig
    category: management_orchestration_plane
    about: An application's readiness probe asks at a closed port.
    where: {s: k8s_service}
    choose: {port: [80, 8081, 9090]}
    make: {at: $s.node, edit: *workloads, after: "name: $s.name", replace: "port: 8080", by: "port: $port"}
    breaks: *served
    truth: node/$s.node
