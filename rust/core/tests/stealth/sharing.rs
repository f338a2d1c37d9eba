use lightfoot_core::stealth::{RayRequest, share_rays};
use proptest::prelude::*;

use crate::config;

proptest! {
    #![proptest_config(config())]

    /// The manual's worst case, while others come and go.
    #[test]
    fn nobody_waits_longer_than_the_stated_round(
        wishes in prop::collection::vec((1usize..4, any::<u64>()), 1..80),
        budget in 3usize..30,
    ) {
        let total: usize = wishes.iter().map(|&(rays, _)| rays).sum();
        let most_points = wishes.iter().map(|&(rays, _)| rays).max().unwrap();
        let round = total.div_ceil(budget - most_points + 1) as u32;
        let mut waits = vec![0; wishes.len()];
        for tick in 0..256 {
            let mut requests = Vec::new();
            for (index, &(rays, presence)) in wishes.iter().enumerate() {
                if index % 2 == 0 || presence >> (tick / 4) & 1 == 1 {
                    requests.push(RayRequest { index, rays, waited_ticks: waits[index] });
                    waits[index] += 1;
                } else {
                    waits[index] = 0;
                }
            }
            let served = share_rays(&mut requests, budget);
            prop_assert!(served.iter().map(|request| request.rays).sum::<usize>() <= budget);
            for request in served {
                waits[request.index] = 0;
            }
            prop_assert!(waits.iter().all(|&wait| wait < round), "{waits:?} with a round of {round}");
        }
    }
}
