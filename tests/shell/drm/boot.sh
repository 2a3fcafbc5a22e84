#!/usr/bin/env bash
# Usage: boot.sh WORK_DIRECTORY SYSTEM BUILD BUILD_WITHIN [PATTERN]
# Boots Debian's kernel under software emulation, with two display devices and no network, and runs
# shell_drm in it. The machine borrows /usr from SYSTEM, and sees BUILD at BUILD_WITHIN, both to read
# only. Pictures of its screens are left in WORK_DIRECTORY/shots.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
system=$2
mkdir -p "$1"
cd "$1"
PATH=$PATH:/usr/sbin

# The kernel is unpacked here, and never installed.
if [[ ! -d kernel ]]; then
    rm -rf kernel.part linux-image-*.deb
    mkdir kernel.part
    apt-get download -qq "$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ {print $2}')"
    dpkg-deb --fsys-tarfile linux-image-*.deb |
        tar -x -C kernel.part --exclude=amd --exclude=i915 --exclude=nouveau --wildcards './boot/vmlinuz-*' \
            '*/modules.*' '*/kernel/drivers/gpu' '*/kernel/drivers/input' '*/kernel/drivers/virtio' \
            '*/kernel/fs' '*/kernel/net/9p'
    [[ -d kernel.part/lib ]] || ln -s usr/lib kernel.part/lib
    depmod -b kernel.part "$(ls kernel.part/lib/modules)"
    rm linux-image-*.deb
    mv kernel.part kernel
fi

rm -rf root shots monitor
mkdir -p shots root/{busybox,dev,etc,modules,proc,run,shots,sys,tmp,usr}
ln -s usr/{bin,lib,lib64,sbin} root/
cp /bin/busybox root/busybox/
cp "$here/init.sh" root/init
cp -a "$system"/etc/{fonts,group,ld.so.cache} root/etc/
count=10
for module in $(modprobe -a -d kernel -S "$(ls kernel/lib/modules)" --show-depends \
    virtio_pci virtio-gpu cirrus 9pnet_virtio 9p evdev uinput | awk '$1 == "insmod" && !seen[$2]++ {print $2}'); do
    cp "$module" "root/modules/$((count++))-${module##*/}"
done
(cd root && find . | busybox cpio -o -H newc 2>/dev/null) >initrd

# On a busy host the kernel would take its timer for broken, and then wait for interrupts for ever.
options=(console=ttyS0 quiet mitigations=off panic=-1 fbcon=map:0 no_timer_check)
shares=()
for share in "usr,path=$system/usr" "build,path=$3" shots,path=shots; do
    shares+=(-virtfs "local,mount_tag=$share,security_model=none,readonly=on,multidevs=remap")
done
# The second serial port leads to the emulator's own monitor, through which the tests see the screens.
timeout --foreground 900 qemu-system-x86_64 -accel tcg -cpu Nehalem -m 1536 -nodefaults -nic none \
    -display none -no-reboot -kernel kernel/boot/vmlinuz-* -initrd initrd \
    -append "${options[*]} BUILD=\"$4\" TESTS=\"${5:-*}\"" \
    -device virtio-gpu-pci,id=virtio,xres=480,yres=800 -device cirrus-vga,id=cirrus "${shares[@]}" \
    -chardev socket,id=monitor,path=monitor,server=on,wait=off -mon monitor,mode=control \
    -chardev socket,id=port,path=monitor -serial stdio -serial chardev:port </dev/null | tee log
grep -q '^The tests ended with 0' log
