#!/busybox/busybox sh
# shellcheck shell=dash
# The virtual machine's first process. The kernel passes it BUILD and TESTS from its command line.
/busybox/busybox --install -s /busybox
export PATH=/busybox:/usr/bin:/usr/sbin HOME=/tmp
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t debugfs debugfs /sys/kernel/debug
mount -t devtmpfs devtmpfs /dev
mkdir -p /dev/shm /var/cache/fontconfig "$BUILD"
for module in /modules/*; do
    insmod "$module"
done
mount -t 9p -o ro,trans=virtio,msize=512000,cache=loose usr /usr
mount -t 9p -o ro,trans=virtio,msize=512000,cache=loose build "$BUILD"
mount -t 9p -o ro,trans=virtio,msize=512000 shots /shots

# A connector that is forced on or off sends no event, so the tests send one, which this completes.
mkdir -p /run/udev/rules.d
echo 'ACTION=="change", SUBSYSTEM=="drm", ENV{HOTPLUG}="1"' >/run/udev/rules.d/99-replug.rules
/usr/lib/systemd/systemd-udevd --daemon
udevadm trigger --action=add --subsystem-match=drm
seatd -l error &

ASAN_OPTIONS=detect_leaks=0 "$BUILD/tests/shell/shell_drm" "$TESTS"
echo "The tests ended with $?."
poweroff -f
