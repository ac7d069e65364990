apiVersion: v2
name: teban
description: A referee and record keeper for turn-based games
version: 0.2.0
appVersion: 0.2.0
# Native sidecars need this version. They let a Job finish, and keep running while a service drains.
kubeVersion: ">=1.29.0-0"
