format: 1
defaults:
  user: ops
  key_file: keys/ops
  sudo: true
devices:
  edge1:
    host: 192.0.2.1
    platform: cisco_ios
    role: router
    password_env: EDGE_PASSWORD
  r2:
    host: r2.example.net
    port: 2222
  web1:
    container: shop-web1
    role: server
    addresses: [10.0.3.10/24]
    serves: [web, dns]
  pc1:
links:
  - r2:eth2 web1:eth0
  - [r2, pc1]
  - ends: [edge1:Gi0/1, r2:eth1]
    round_trip: 40
sites:
  - http://shop.example/
