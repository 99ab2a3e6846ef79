# shellcheck shell=bash
# The emulated computer.

# qemu_command IMAGE DISK KERNEL-ARGUMENTS: sets QEMU to what every machine has in common.
qemu_command() {
    local computer=(qemu-system-aarch64 -machine virt -cpu cortex-a53)
    # shellcheck disable=SC2054 # The commas are QEMU's.
    [[ $ARCHITECTURE == arm64 ]] || computer=(qemu-system-arm -machine virt,highmem=off -cpu cortex-a15)
    # shellcheck disable=SC2034,SC2054 # The caller runs it.
    QEMU=("${computer[@]}" -nodefaults -display none -accel tcg -m 1024
        -kernel "$1/kernel" -initrd "$1/initramfs" -append "console=ttyAMA0 net.ifnames=0 quiet $3"
        -drive "file=$2,format=raw,if=virtio,cache=unsafe" -device virtio-rng-pci)
}
