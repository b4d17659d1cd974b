//! The addresses by which pupils may reach this computer.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// Parts of the names of adapters that lead to virtual machines or private tunnels, and not to the classroom.
const VIRTUAL: &str =
    "vethernet virtual vmware vmnet vbox docker br- virbr veth wsl tun tap wg vpn tailscale zerotier bluetooth";

/// A sort key that puts first the adapter that is likeliest to be on the classroom's network.
fn rank(adapter: &str, address: Ipv4Addr) -> impl Ord + use<> {
    let adapter = adapter.to_lowercase();
    // On Windows, VirtualBox's adapter is just called "Ethernet 2".
    let is_virtual = VIRTUAL.split(' ').any(|part| adapter.contains(part)) || address.octets()[..3] == [192, 168, 56];
    // Windows's hotspot comes first, since a teacher turns it on for the class to join.
    let is_hotspot = address.octets() == [192, 168, 137, 1];
    let is_wireless = adapter.starts_with("wl") || adapter.starts_with("wi-fi") || adapter.starts_with("wifi");
    (!is_hotspot, is_virtual, !address.is_private(), !is_wireless, address)
}

/// The addresses that lead to a server which listens on `listening`, best first. With no network there are none.
pub fn addresses(listening: SocketAddr) -> Vec<String> {
    if !listening.ip().is_unspecified() {
        return vec![format!("http://{listening}/")];
    }
    let mut found = Vec::new();
    for adapter in if_addrs::get_if_addrs().unwrap_or_default() {
        if let IpAddr::V4(address) = adapter.ip()
            && adapter.is_oper_up()
            && !(address.is_loopback() || address.is_link_local())
        {
            found.push((adapter.name, address));
        }
    }
    found.sort_by_key(|(adapter, address)| rank(adapter, *address));
    found.iter().map(|(_, address)| format!("http://{address}:{}/", listening.port())).collect()
}

/// Where this computer reaches a server, which works even when the network is down.
pub fn from_this_computer(listening: SocketAddr) -> SocketAddr {
    let ip = match listening.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_unspecified() => std::net::Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, listening.port())
}

pub fn own_address(listening: SocketAddr) -> String {
    format!("http://{}/", from_this_computer(listening))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_classrooms_adapter_comes_before_virtual_ones() {
        let best_first = [
            ("Local Area Connection* 10", [192, 168, 137, 1]),
            ("Wi-Fi", [192, 168, 1, 23]),
            ("Ethernet", [10, 0, 4, 7]),
            ("eth1", [80, 58, 61, 250]),
            ("vEthernet (WSL)", [172, 20, 0, 1]),
            ("Ethernet 2", [192, 168, 56, 1]),
        ];
        assert!(best_first.is_sorted_by_key(|(adapter, address)| super::rank(adapter, (*address).into())));
    }
}
