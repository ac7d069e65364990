# The values that the chart requires.
image: {repository: registry.example/teban}
serviceSecret: {name: teban}
database: {urlSecret: {name: teban}}
auth: {jwtSecret: {name: teban}}
