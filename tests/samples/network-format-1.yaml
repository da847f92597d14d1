format: 1
name: office
routing: ospf
routers: [r1, r2, r3]
switches: [sw1]
hosts: [pc1, pc2]
web: [web1]
dns: [dns1]
links:
  - r1 r2
  - r2 r3
  - r1:wan0 r3:wan0
  - r1 sw1
  - sw1 pc1
  - sw1 pc2
  - r3 web1
  - r2 dns1
