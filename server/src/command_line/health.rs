//! `parlor-server health`: asks a running server for `/healthz`, where there is no curl.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

use parlor_protocol::DEFAULT_PORT;

const PATIENCE: Duration = Duration::from_secs(3);

pub fn run(listen: Option<SocketAddr>) -> Result<(), String> {
    let mut address = listen.unwrap_or((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into());
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let status = status_line(address).map_err(|error| {
        format!("No server answers at {address} ({error}). Is --listen the server's own?")
    })?;
    if status.split(' ').nth(1) != Some("200") {
        return Err(format!("The server at {address} is not healthy: {:?}. See its log.", status.trim()));
    }
    let _ = writeln!(io::stdout(), "healthy");
    Ok(())
}

fn status_line(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(
        format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut line = String::new();
    BufReader::new(stream.take(200)).read_line(&mut line)?;
    Ok(line)
}
