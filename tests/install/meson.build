# tools/check-install.sh and check-subproject.sh build this program from outside, in several ways.
test('install_app', executable('install_app', 'app.c', dependencies: pellucid_dep))
test('install_api', executable('install_api', 'api.c', dependencies: pellucid_dep))
